#pragma once

#include <cstdint>
#include <vector>

#include "harness/model/listener.hpp"
#include "harness/model/timeline.hpp"

namespace evaclab {

/// Pictures of the heap's regions, evenly spaced over a run of any length.
class RegionFilm {
 public:
  bool wants_next() const { return samples_ % samples_per_frame_ == 0; }
  /// Every sample must be offered, with or without regions.
  void offer(Duration time, const Sample& sample);
  void add_to(Timeline& timeline) const;

 private:
  void drop_every_other_frame();

  std::uint64_t samples_ = 0;
  std::uint64_t samples_per_frame_ = 1;
  std::size_t region_stride_ = 1;
  RegionSize region_size_;
  /// All are allocated for the first picture, so that filling them does not look like a leak.
  std::vector<RegionFrame> frames_;
  std::size_t frames_used_ = 0;
};

}  // namespace evaclab
