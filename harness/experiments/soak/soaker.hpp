#pragma once

#include <map>
#include <set>

#include "harness/config/invocation.hpp"
#include "harness/experiments/soak/case_source.hpp"
#include "harness/experiments/soak/examiner.hpp"
#include "harness/experiments/store/result_folder.hpp"
#include "harness/experiments/store/runner.hpp"
#include "harness/support/progress.hpp"

namespace evaclab {

/// Makes a soak's cases, one after another.
class Soaker {
 public:
  /// Throws `UsageError`.
  explicit Soaker(const Invocation& invocation);

  /// The options that steer the soak are the same in all cases.
  const Config& config() const { return sources_.front().sample(); }

  /// Absent if an error left no case at all.
  std::optional<Soak> run();

 private:
  void take_turns();
  void start(const CaseSource& source, const Config& run);
  void show_progress() const;
  Duration left() const { return total_ - progress_.elapsed(); }

  std::vector<CaseSource> sources_;
  Heading heading_;
  Duration total_{};
  ResultFolder folder_;
  Examiner examiner_{folder_.file("again.json")};
  Progress progress_;
  std::uint64_t started_ = 0;
  std::map<std::uint64_t, SoakCase> cases_;
  std::set<const CaseSource*> failed_;
  Runner runner_{[this] { show_progress(); }};
};

}  // namespace evaclab
