#include "harness/engines/timeline/region_film.hpp"

namespace evaclab {
namespace {

constexpr std::size_t kMostFrames = 80;
constexpr std::size_t kMostRegionsDrawn = 4096;
constexpr std::string_view kHexDigits = "0123456789abcdef";

char region_letter(const RegionSample& region) {
  if (region.kind == RegionKind::Free) return 'f';
  if (region.kind != RegionKind::Regular) return 'h';
  if (region.in_collection_set) return 'c';
  return region.generation == Generation::Young ? 'y' : 'o';
}

char hex_digit(std::uint64_t value) { return kHexDigits[std::min(value, kHexDigits.size() - 1)]; }

}  // namespace

void RegionFilm::offer(Duration time, const Sample& sample) {
  const bool due = wants_next();
  ++samples_;
  if (!due || sample.regions.empty()) return;

  region_size_ = sample.heap.space.region_size;
  region_stride_ = (sample.regions.size() - 1) / kMostRegionsDrawn + 1;
  std::string regions;
  for (std::size_t index = 0; index < sample.regions.size(); index += region_stride_) {
    const RegionSample& region = sample.regions[index];
    // Rounding up keeps a nearly empty region visible.
    const std::uint64_t fifteenths = region_size_.ceil(region.used * 15).count();
    regions += {region_letter(region), hex_digit(fifteenths), hex_digit(region.age.count())};
  }
  const RegionFrame frame{
      time, std::string(sample.heap.phase ? name_of(*sample.heap.phase) : "idle"), regions};
  frames_.resize(kMostFrames, frame);
  if (frames_used_ == kMostFrames) drop_every_other_frame();
  frames_[frames_used_++] = frame;
}

void RegionFilm::drop_every_other_frame() {
  frames_used_ /= 2;
  samples_per_frame_ *= 2;
  for (std::size_t index = 1; index < frames_used_; ++index) frames_[index] = frames_[2 * index];
}

void RegionFilm::add_to(Timeline& timeline) const {
  timeline.region_size = region_size_.bytes();
  timeline.region_stride = region_stride_;
  timeline.frames = frames_;
  timeline.frames.resize(frames_used_);
}

}  // namespace evaclab
