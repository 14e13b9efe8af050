#pragma once

#include <optional>
#include <vector>

#include "harness/experiments/plan/arms.hpp"
#include "harness/experiments/search/arm_search.hpp"
#include "harness/experiments/store/result_folder.hpp"

namespace evaclab {

/// Plans a search and makes its trials. Their cycle records last as long as this does.
class Searcher {
 public:
  /// Throws `UsageError`.
  explicit Searcher(const Invocation& invocation);

  /// The baseline's, which also steers the command.
  const Config& config() const { return arms_.front().config; }
  const ResultFolder& folder() const { return folder_; }

  /// Absent if an interruption or an error left nothing new to say.
  std::optional<Search> run();

 private:
  void make_trials(std::vector<ArmSearch>& searches) const;

  Scenario scenario_;
  std::vector<Arm> arms_;
  Search plan_;
  ResultFolder folder_;
};

}  // namespace evaclab
