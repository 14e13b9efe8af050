#include <fmt/core.h>

#include <deque>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <set>

#include "harness/children/progress.hpp"
#include "harness/children/result_folder.hpp"
#include "harness/children/runner.hpp"
#include "harness/commands/commands.hpp"
#include "harness/documents/publish.hpp"
#include "harness/documents/saved.hpp"
#include "harness/run/interruption.hpp"
#include "harness/soak/case_source.hpp"
#include "harness/soak/examiner.hpp"
#include "harness/soak/soak_text.hpp"
#include "harness/text/errors.hpp"

namespace evaclab {
namespace {

constexpr Duration kDefaultSoak = std::chrono::minutes(1);
constexpr Duration kLeastShrinking = std::chrono::seconds(20);
/// Every case is reported, so these two bound the soak's own memory.
constexpr std::uint64_t kMostDetailedCases = 1000;
constexpr std::uint64_t kMostCases = 100'000;

/// A soak's `--duration` is that of all cases together; a scenario's is that of one.
std::optional<Duration> take_total_time(Invocation& invocation) {
  if (!invocation.choices.has("duration")) return std::nullopt;
  const Choice choice = invocation.choices.options.at("duration").back();
  if (choice.source != Source::CommandLine) return std::nullopt;
  invocation.choices = invocation.choices.without("duration");
  return std::get<Duration>(find_option("duration")->domain.parse(choice.text));
}

class Soak {
 public:
  Soak(const std::vector<Scenario>& scenarios, std::optional<Duration> total) {
    for (const Scenario& scenario : scenarios) {
      sources_.emplace_back(scenario, Duration(total.value_or(kDefaultSoak) / scenarios.size()));
    }
    // A count alone sets no limit on time.
    total_ = total.value_or(steering().given("cases") ? Duration::max() : kDefaultSoak);
  }

  const Config& steering() const { return sources_.front().sample(); }
  Duration elapsed() const { return progress_.elapsed(); }

  Json run() {
    interrupt_on_error([&] { take_turns(); });
    Json cases = Json::array();
    for (auto& [number, entry] : cases_) cases.push_back(std::move(entry));
    return cases;
  }

 private:
  /// The sources take turns until each has failed or finds no time for another case.
  void take_turns() {
    const std::uint64_t most = steering().find<std::uint64_t>("cases").value_or(kMostCases);
    std::deque<CaseSource*> turns;
    for (CaseSource& source : sources_) turns.push_back(&source);
    while (!turns.empty() && started_ < most && !interruption()) {
      CaseSource* source = turns.front();
      turns.pop_front();
      runner_.await_room(source->sample());
      if (failed_.contains(source) && !steering().get<bool>("keep-going")) continue;
      if (const std::optional<Config> config = source->next(total_ - elapsed())) {
        start(*source, *config);
        turns.push_back(source);
      }
    }
    runner_.finish_all();
  }

  void start(const CaseSource& source, const Config& config) {
    const std::uint64_t number = started_++;
    const std::string file = folder_.file(fmt::format("case-{}.json", number));
    runner_.start(config, file, [this, &source, config, number, file](const Json& result) {
      std::filesystem::remove(file);
      Json examined = {{"name", source.name_of_case(config)}};
      examined.update(examiner_.case_of(config, result, total_ - elapsed()));
      Json& entry = cases_[number] = std::move(examined);
      const bool passed = saved_outcome(entry) == Outcome::Ok;
      if (passed && number >= kMostDetailedCases) abridge_case(entry);
      if (passed || !failed_.insert(&source).second) return;
      examiner_.shrink(config, entry, std::max(kLeastShrinking, elapsed() / 10));
    });
  }

  void show_progress() const {
    Progress::show(
        fmt::format("case {}{}{}", started_, failed_.empty() ? "" : ", after a failure",
                    total_ == Duration::max() ? "" : ", " + time_left(total_ - elapsed())));
  }

  std::vector<CaseSource> sources_;
  Duration total_{};
  ResultFolder folder_;
  Examiner examiner_{folder_.file("again.json")};
  Progress progress_;
  std::uint64_t started_ = 0;
  std::map<std::uint64_t, Json> cases_;
  std::set<const CaseSource*> failed_;
  Runner runner_{[this] { show_progress(); }};
};

}  // namespace

ExitStatus soak_command(const Invocation& invocation) {
  Invocation of_each_case = invocation;
  const std::optional<Duration> total = take_total_time(of_each_case);
  if (of_each_case.choices.has("ops") && of_each_case.choices.has("case-duration")) {
    throw UsageError("--case-duration contradicts --ops: choose one");
  }
  std::vector<Scenario> scenarios = of_each_case.scenarios();
  if (scenarios.empty()) scenarios.push_back(of_each_case.scenario());

  catch_interruptions();
  Soak soak(scenarios, total);
  check_outputs(soak.steering());
  Json document = new_document(invocation, scenarios.size() == 1 ? scenarios.front() : Scenario(),
                               soak.steering());
  document["simulated"] = soak.steering().get<bool>("simulate");
  document["cases"] = soak.run();
  if (document["cases"].empty() && interruption() == ExitStatus::BadUsage)
    return ExitStatus::BadUsage;
  document["seconds"] = to_seconds(soak.elapsed());
  conclude_soak(document);
  if (document["cases"].size() == kMostCases) {
    document["notes"].push_back(
        fmt::format("A soak ends after {} cases: make them longer.", kMostCases));
  }
  const bool written = publish({document}, soak_text(document), soak.steering());
  return status_after_output(status_of(document), written);
}

}  // namespace evaclab
