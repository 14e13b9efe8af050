#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/experiments/plan/arms.hpp"
#include "harness/experiments/store/result_folder.hpp"

namespace evaclab {

/// Plans a comparison and makes its runs. Their cycle records last as long as this does.
class Comparer {
 public:
  /// Throws `UsageError`.
  explicit Comparer(const Invocation& invocation);

  /// The baseline's, which also steers the command.
  const Config& config() const { return arms_.front().config; }

  /// Finds the warm-up and takes up the folder. False if that was interrupted.
  [[nodiscard]] bool settle();
  /// A line with a command for each block. None of them needs the scenario's file.
  std::string jobs() const;
  /// Makes the missing runs, or those of `--block`. Absent if an error left no run at all.
  std::optional<Comparison> run();

 private:
  void make_runs(const Comparison& so_far) const;

  Scenario scenario_;
  std::vector<Arm> arms_;
  Comparison plan_;
  ResultFolder folder_;
};

}  // namespace evaclab
