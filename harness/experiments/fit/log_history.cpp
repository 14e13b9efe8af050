#include "harness/experiments/fit/log_history.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "harness/support/errors.hpp"
#include "harness/support/values.hpp"

namespace evaclab::fit {
namespace {

using namespace std::chrono_literals;

/// Twenty seconds are asked for, but a log ends with its last cycle.
constexpr Duration kShortestLog = 15s;
constexpr std::ptrdiff_t kFewestCycles = 10;
/// Beyond this many, only the last half minute is kept.
constexpr std::size_t kEnoughCycles = 300;
constexpr Duration kEnoughTime = 30s;
constexpr std::size_t kMostCycles = 50'000;

std::ptrdiff_t whole_cycles(const LogHistory& history) {
  return std::ranges::count(history.cycles, false, &LoggedCycle::abandoned);
}

bool is_long_enough(const LogHistory& history) {
  return whole_cycles(history) >= kFewestCycles && history.seconds() >= to_seconds(kShortestLog);
}

class Chronicler final : public RunListener {
 public:
  void on_logged_cycle(const LoggedCycle& cycle) override {
    if (!cycle.measured) return;
    if (restarts_ != cycle.restarts && !begin_life(cycle)) return;
    std::deque<LoggedCycle>& cycles = latest_.cycles;
    cycles.insert(std::ranges::upper_bound(cycles, cycle.end, {}, &LoggedCycle::end), cycle);
    while (cycles.size() > kMostCycles ||
           (cycles.size() > kEnoughCycles && cycles.back().end - cycles[0].end > kEnoughTime)) {
      latest_.start = cycles.front().end;
      latest_.from_start = false;
      latest_.shortened = true;
      cycles.pop_front();
    }
  }

  /// Old's dead objects are filled long after its marking has been heard of.
  void on_logged_step(const LoggedStep& step) override {
    if (!step.measured || !step.old || step.phase != LoggedPhase::Scrub) return;
    const auto latest_first = std::views::reverse(latest_.cycles);
    const auto old = std::ranges::find(latest_first, CycleKind::Old, &LoggedCycle::kind);
    if (old == latest_first.end()) return;
    old->phases[step.phase] = old->phases[step.phase].value_or(Duration()) + step.length;
  }

  /// Of the JVM's latest life that is long enough, if any is.
  LogHistory take() {
    return std::move(earlier_ && !is_long_enough(latest_) ? *earlier_ : latest_);
  }

 private:
  /// False if the cycle only marks where the history starts.
  bool begin_life(const LoggedCycle& cycle) {
    if (is_long_enough(latest_)) earlier_ = std::move(latest_);
    if (earlier_) earlier_->shortened = true;
    const bool from_start = cycle.restarts == 0 && cycle.id == CycleId{} && cycle.allocated;
    latest_ = {.start = from_start ? Instant() : cycle.end,
               .from_start = from_start,
               .shortened = restarts_.has_value()};
    restarts_ = cycle.restarts;
    return from_start;
  }

  LogHistory latest_;
  std::optional<LogHistory> earlier_;
  std::optional<std::uint64_t> restarts_;
};

[[noreturn]] void refuse_log(const std::string& why) {
  throw UsageError(
      fmt::format("{}. Collect at least 20 seconds and 10 cycles under the usual load, with\n"
                  "  '-Xlog:gc*,gc+age=debug:file=gc.log'",
                  why));
}

}  // namespace

LogHistory read_history(const std::vector<std::string>& paths, const LogWindow& window) {
  RunListeners listeners;
  listeners.push_back(std::make_unique<Chronicler>());
  const RunResult result = result_from_gc_log(paths, window, listeners);
  LogHistory history = static_cast<Chronicler&>(*listeners.front()).take();
  history.findings = result.log.value();
  if (const auto live = result.metrics[metric::kLive]) history.live = Bytes(1).scaled(*live);

  if (!history.findings.extent.timed) refuse_log("the log has no time stamps");
  // The log's end may cut a cycle anywhere.
  while (!history.cycles.empty() && history.cycles.back().abandoned) history.cycles.pop_back();
  if (!is_long_enough(history)) {
    refuse_log(fmt::format("the log is too short to fit: it has {} in {}",
                           counted(whole_cycles(history), "whole cycle"),
                           format_seconds(history.cycles.empty() ? 0 : history.seconds())));
  }
  const auto allocates = [](const LoggedCycle& cycle) { return cycle.allocated > Bytes(); };
  if (std::ranges::none_of(history.cycles, allocates))
    refuse_log("the log does not tell what was allocated");
  return history;
}

}  // namespace evaclab::fit
