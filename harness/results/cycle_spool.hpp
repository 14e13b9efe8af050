#pragma once

#include <cstdio>
#include <memory>

#include "harness/measure/measurements.hpp"
#include "harness/text/files.hpp"

namespace evaclab {

/// Keeps a result's `cycles` in a temporary file, so that their number does not cost memory.
class CycleSpool final : public RunListener {
 public:
  /// `run` must hear each event first.
  explicit CycleSpool(const Measurements& run);

  void on_phase(const PhaseEvent& event) override;
  void on_cycle(const CycleRecord& record) override;

  /// Writes the elements of the array: all records that were spooled whole.
  void copy_to(WholeFile& file);

 private:
  const Measurements& run_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  Bytes size_;
  /// Of cycles under way: an old marking spans young cycles.
  std::map<CycleId, Duration> longest_pauses_;
};

}  // namespace evaclab
