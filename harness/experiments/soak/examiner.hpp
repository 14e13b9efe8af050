#pragma once

#include <optional>
#include <string>

#include "harness/config/config.hpp"
#include "harness/model/soak.hpp"

namespace evaclab {

/// Turns a run's result into a soak's case, making further runs where that takes them.
class Examiner {
 public:
  /// Those runs leave their results in `scratch_file`.
  explicit Examiner(std::string scratch_file) : scratch_file_(std::move(scratch_file)) {}

  /// Drift counts only if a longer run shows it too: a load may just be filling up. That run is
  /// made only if it fits in the time that is `left`.
  SoakCase case_of(const Config& config, const RunResult& result, Duration left) const;

  /// Gives a failed case the command with the fewest threads and the least time that still fails
  /// in the same way, as far as `budget` lets it look.
  void shrink(const Config& config, SoakCase& failed, Duration budget) const;

 private:
  /// Absent after an interruption.
  std::optional<RunResult> run(const Config& config) const;
  /// The case, if it has the same fault every time that it is tried.
  std::optional<SoakCase> fails_alike(const Config& config, const SoakCase& failed,
                                      Duration left) const;

  std::string scratch_file_;
};

}  // namespace evaclab
