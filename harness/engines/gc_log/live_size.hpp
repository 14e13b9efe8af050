#pragma once

#include <array>
#include <optional>
#include <vector>

#include "harness/model/log_findings.hpp"

namespace evaclab::jvm_log {

/// The live size at the latest time that a log tells it. Recent markings of the whole heap give it
/// outright. Otherwise it is the least that recent cycles retained, once the program had built
/// its data.
class LiveSize {
 public:
  struct Estimate {
    Bytes bytes;
    LiveBasis basis{};
  };

  void add(const LoggedCycle& cycle);
  std::optional<Estimate> estimate();

 private:
  /// What one cycle added to the retained bytes.
  struct Growth {
    double survival() const { return (to - from) / allocated; }

    double from = 0;
    double to = 0;
    double allocated = 0;
    /// Enough to be the building of data.
    bool large = false;
    /// It is of what was there when the cycle began, and not of what was there when it ended.
    bool at_start = false;
  };

  static constexpr std::size_t kRecent = 3;

  void add_retained(const LoggedCycle& cycle);
  void find_end_of_building();
  void end_growths();
  void add_old_marking(Bytes retained);
  void begin_span(std::optional<Bytes> retained);
  std::optional<Bytes> least() const;
  void lower_to(Bytes bytes);
  void forget();

  /// The latest last.
  std::vector<Estimate> marked_;
  /// For each of the latest spans between old markings, the latest first.
  std::array<std::optional<Bytes>, kRecent> least_;
  /// The least of the spans before those, while the later ones are not far above it.
  std::optional<Bytes> earlier_;
  /// What the latest old marking of Shenandoah retained.
  std::optional<Bytes> old_marking_;
  std::optional<Bytes> retained_;
  /// A cycle has added next to nothing, and none has added much since.
  bool settled_ = false;
  /// Of the latest young cycles in a row.
  std::vector<Growth> growths_;
  std::uint64_t restarts_ = 0;
};

}  // namespace evaclab::jvm_log
