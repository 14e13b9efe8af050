#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "harness/run/listener.hpp"

namespace evaclab {

/// Pictures of the heap's regions, evenly spaced over a run of any length.
class RegionFilm {
 public:
  bool wants_next() const { return samples_ % samples_per_frame_ == 0; }
  /// Every sample must be offered, with or without regions.
  void offer(Duration time, const Sample& sample);
  void add_to(Json& timeline) const;

 private:
  struct Frame {
    Duration time{};
    std::string_view phase;
    /// Three characters a region: a letter for its kind, then fill and age as hex digits.
    std::string regions;
  };

  void drop_every_other_frame();

  std::uint64_t samples_ = 0;
  std::uint64_t samples_per_frame_ = 1;
  /// In a heap with too many regions to draw, only one in this many is recorded.
  std::size_t region_stride_ = 1;
  RegionSize region_size_;
  /// All are allocated for the first picture, so that filling them does not look like a leak.
  std::vector<Frame> frames_;
  std::size_t frames_used_ = 0;
};

}  // namespace evaclab
