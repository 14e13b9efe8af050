#pragma once

#include <atomic>
#include <optional>

#include "harness/model/listener.hpp"
#include "harness/model/run_result.hpp"
#include "harness/model/settings.hpp"

namespace evaclab {

/// Decides when a warm-up of no given length is over: once the data that set-up left in young has
/// been promoted, has died or has stopped moving. Ages tell that data from the load's own, since it
/// is at least as old as the number of cycles since the load began.
class Settling final : public RunListener {
 public:
  /// Where nothing `promotes`, set-up's data has settled once a cycle has been over it.
  explicit Settling(bool promotes) : promotes_(promotes) {}

  /// Absent until a sample has decided it. Any thread may ask.
  std::optional<SettlingEnd> end() const { return end_; }

  void on_load(Instant start, Bytes live) override;
  void on_cycle(const CycleRecord& record) override;
  void on_sample(const Sample& sample) override;

 private:
  bool expects_a_cycle(const Sample& sample) const;

  bool promotes_;
  /// At the latest sample.
  HeapSnapshot heap_;
  std::optional<Instant> start_;
  Bytes allocated_at_start_;
  Instant latest_cycle_end_;

  /// At most this much of set-up's data has yet to leave young.
  Bytes waiting_;
  /// The least age that the next cycle can find it to have.
  Age age_;
  std::atomic<std::optional<SettlingEnd>> end_;
};

}  // namespace evaclab
