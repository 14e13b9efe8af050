#include "harness/experiments/soak/soaker.hpp"

#include <fmt/core.h>

#include <deque>
#include <filesystem>

#include "harness/experiments/plan/arms.hpp"
#include "harness/reports/text/text.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/interruption.hpp"

namespace evaclab {
namespace {

constexpr Duration kDefaultSoak = std::chrono::minutes(1);
constexpr Duration kLeastShrinking = std::chrono::seconds(20);
/// Every case is reported, so these two bound the soak's own memory.
constexpr std::uint64_t kMostDetailedCases = 1000;
constexpr unsigned kMostCases = 100'000;

/// A soak's `--duration` is that of all cases together; a scenario's is that of one.
std::optional<Duration> take_total_time(Choices& choices) {
  if (!choices.has(&Settings::duration) ||
      choices.last(&Settings::duration).source != Source::CommandLine)
    return std::nullopt;
  return std::exchange(choices, choices.without(&Settings::duration)).chosen().duration;
}

/// Keeps of a case only what the tables need.
void abridge(SoakCase& soaked) {
  std::erase_if(soaked.metrics.values, [](const auto& entry) {
    return std::ranges::count(totalled_metrics(), entry.first) == 0;
  });
  const std::string workload = soaked.config.workload;
  const std::uint64_t seed = soaked.config.seed;
  soaked.config = {{workload, seed},
                   {{{OptionRef(&Settings::workload)->name, workload},
                     {OptionRef(&Settings::seed)->name, seed}}}};
  soaked.limits.clear();
  for (Drift& drift : soaked.drift) drift.points.clear();
}

}  // namespace

Soaker::Soaker(const Invocation& invocation) {
  Invocation of_each_case = invocation;
  const std::optional<Duration> total = take_total_time(of_each_case.choices);
  if (of_each_case.choices.has(&Settings::ops) &&
      of_each_case.choices.has(&Settings::case_duration)) {
    throw UsageError("--case-duration contradicts --ops: choose one");
  }
  std::vector<Scenario> scenarios = of_each_case.scenarios();
  if (scenarios.empty()) scenarios.push_back(of_each_case.scenario());
  for (const Scenario& scenario : scenarios)
    sources_.emplace_back(scenario, Duration(total.value_or(kDefaultSoak) / scenarios.size()));
  heading_ =
      heading_of(invocation, scenarios.size() == 1 ? scenarios.front() : Scenario(), config());
  // A count alone sets no limit on time.
  total_ = total.value_or(config()->cases ? Duration::max() : kDefaultSoak);
}

std::optional<Soak> Soaker::run() {
  interrupt_on_error([&] { take_turns(); });
  if (cases_.empty() && interruption() == ExitStatus::BadUsage) return std::nullopt;
  Soak soak{
      heading_, {interruption() ? Outcome::Interrupted : Outcome::Ok}, {}, progress_.elapsed()};
  for (auto& [number, soaked] : cases_) {
    soak.outcome = worse_of(soak.outcome, soaked.outcome);
    soak.cases.push_back(std::move(soaked));
  }
  put_into_words(soak);
  if (soak.cases.size() == kMostCases)
    soak.notes.push_back(fmt::format("A soak ends after {} cases: make them longer.", kMostCases));
  return soak;
}

/// The sources take turns until each has failed or finds no time for another case.
void Soaker::take_turns() {
  std::deque<CaseSource*> turns;
  for (CaseSource& source : sources_) turns.push_back(&source);
  while (!turns.empty() && started_ < config()->cases.value_or(kMostCases) && !interruption()) {
    CaseSource* const source = turns.front();
    turns.pop_front();
    runner_.await_room(source->sample());
    if (failed_.contains(source) && !config()->keep_going) continue;
    if (const std::optional<Config> run = source->next(left())) {
      start(*source, *run);
      turns.push_back(source);
    }
  }
  runner_.finish_all();
}

void Soaker::start(const CaseSource& source, const Config& run) {
  const std::uint64_t number = started_++;
  const std::string file = folder_.file(fmt::format("case-{}.json", number));
  runner_.start(run, file, [this, &source, run, number, file](const RunResult& result) {
    std::filesystem::remove(file);
    SoakCase& soaked = cases_[number] = examiner_.case_of(run, result, left());
    soaked.name = source.name_of_case(run);
    const bool passed = soaked.outcome == Outcome::Ok;
    if (passed && number >= kMostDetailedCases) abridge(soaked);
    if (passed || !failed_.insert(&source).second) return;
    examiner_.shrink(run, soaked, std::max(kLeastShrinking, progress_.elapsed() / 10));
  });
}

void Soaker::show_progress() const {
  Progress::show(fmt::format("case {}{}{}", started_, failed_.empty() ? "" : ", after a failure",
                             total_ == Duration::max() ? "" : ", " + time_left(left())));
}

}  // namespace evaclab
