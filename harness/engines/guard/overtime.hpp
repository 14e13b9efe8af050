#pragma once

#include <chrono>
#include <optional>

#include "heap/base/units.hpp"

namespace evaclab {

/// The run's clock stands still while the verifier works. So that a verified run still ends when
/// its user, a soak or `--timeout` expects, each of its stages is bounded in real time too.
class Overtime {
 public:
  explicit Overtime(bool applies) : applies_(applies) {}

  /// A stage with no length has no bound.
  void begin_stage(std::optional<Duration> length) {
    start_.reset();
    if (applies_ && length) start_ = std::chrono::steady_clock::now() + 2 * *length + kSlack;
  }
  bool has_begun() const { return start_ && std::chrono::steady_clock::now() > *start_; }

 private:
  /// So that a short stage on a busy machine is left whole.
  static constexpr Duration kSlack = std::chrono::seconds(3);

  bool applies_;
  std::optional<std::chrono::steady_clock::time_point> start_;
};

}  // namespace evaclab
