#include <fmt/format.h>

#include "harness/reports/logs/log_file.hpp"
#include "harness/reports/logs/logs.hpp"

namespace evaclab {
namespace {

constexpr int kVisualizerProtocol = 2;

/// Two bits of activity each for global, old and young; then degenerated and full.
std::uint64_t status_word(const HeapStatus& heap) {
  constexpr EnumMap<CycleKind, unsigned> kShifts{{4, 4, 2, 0, 0}};
  std::uint64_t word = 0;
  if (heap.old_marking) word |= fmt::underlying(PhaseGroup::Marking) << kShifts[CycleKind::Old];
  if (heap.phase) word |= fmt::underlying(traits_of(*heap.phase).group) << kShifts[heap.kind];
  if (heap.phase == Phase::Degenerated) word |= 1U << 6U;
  if (heap.phase == Phase::Full) word |= 1U << 7U;
  return word;
}

/// Six percentages of seven bits each, then the age, the generation and the state.
std::uint64_t region_word(const RegionSample& region, RegionSize size) {
  constexpr std::uint64_t kEmptyCommitted = 1;
  constexpr std::uint64_t kRegular = 2;
  constexpr std::uint64_t kHumongousStart = 3;
  constexpr std::uint64_t kHumongousRest = 4;
  constexpr std::uint64_t kCollectionSet = 5;
  if (region.kind == RegionKind::Free) return kEmptyCommitted << 58U;

  std::uint64_t state = region.in_collection_set ? kCollectionSet : kRegular;
  if (region.kind == RegionKind::HumongousStart) state = kHumongousStart;
  if (region.kind == RegionKind::HumongousRest) state = kHumongousRest;
  const std::uint64_t affiliation = region.generation == Generation::Young ? 1 : 2;
  const auto percent = [size](Bytes bytes) {
    return size.floor(std::min(bytes, size.bytes()) * 100).count();
  };
  const Bytes shared = region.used.minus_or_zero(region.tlabs + region.gclabs + region.plabs);
  return percent(region.used) | percent(region.live) << 7U | percent(region.tlabs) << 14U |
         percent(region.gclabs) << 21U | percent(shared) << 28U | percent(region.plabs) << 35U |
         std::min(region.age, kOldestAge).count() << 51U | affiliation << 56U | state << 58U;
}

class RegionLog final : public RunListener {
 public:
  explicit RegionLog(const std::string& path) : file_(path) {}

  bool wants_regions() const override { return true; }

  void on_start(Instant /*origin*/) override { file_.flush(); }

  void on_sample(const Sample& sample) override {
    if (sample.regions.empty()) return;
    const RegionSize size = sample.heap.space.region_size;
    file_.print("{} {} {} {} {}", (since_start(sample.time)).count(), status_word(sample.heap),
                sample.regions.size(), size.bytes().count() / (1_KiB).count(), kVisualizerProtocol);
    std::string_view separator = "\n";
    for (const RegionSample& region : sample.regions) {
      const fmt::format_int digits(region_word(region, size));
      file_.append(std::exchange(separator, " "));
      file_.append({digits.data(), digits.size()});
    }
    file_.append("\n");
    file_.flush();
  }

 private:
  LogFile file_;
};

}  // namespace

std::unique_ptr<RunListener> region_log(const std::string& path) {
  return std::make_unique<RegionLog>(path);
}

}  // namespace evaclab
