#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <numeric>

#include "harness/children/plan.hpp"
#include "harness/children/progress.hpp"
#include "harness/children/result_folder.hpp"
#include "harness/children/runner.hpp"
#include "harness/commands/commands.hpp"
#include "harness/documents/publish.hpp"
#include "harness/documents/saved.hpp"
#include "harness/experiments/arms.hpp"
#include "harness/experiments/warmup.hpp"
#include "harness/run/interruption.hpp"
#include "harness/search/arm_search.hpp"
#include "harness/search/search_text.hpp"
#include "harness/text/errors.hpp"

namespace evaclab {
namespace {

Json search_plan(Json plan, const std::vector<Arm>& arms) {
  const Config& config = arms.front().config;
  const std::optional<std::string> sought = config.find<std::string>("find");
  if (!sought) throw UsageError("search needs --find rate or --find heap");
  plan["find"] = *sought;
  plan["limits"] = config.all("limit");
  plan["seeds"] = Json::array({seed_of_run(config, 0)});
  describe_arms(arms, plan);
  if (plan["arms"][0]["values"].contains(*sought)) {
    throw UsageError(fmt::format("--vary {0} contradicts --find {0}", *sought));
  }
  return plan;
}

/// The arms take turns, so that a machine that slows down favours none of them.
void make_trials(std::vector<ArmSearch>& searches, const std::vector<Arm>& arms,
                 const ResultFolder& folder, const Json& plan) {
  const Progress progress;
  std::string status;
  Runner runner([&] { Progress::show(status); });
  std::deque<std::size_t> ready(searches.size());
  std::iota(ready.begin(), ready.end(), 0);
  std::size_t started = 0;
  while (!interruption() && (!ready.empty() || runner.finish_one())) {
    const std::size_t arm = ready.front();
    ready.pop_front();
    const std::optional<EdgeSearch::Trial> trial = searches[arm].next();
    if (!trial) continue;
    const auto record = [&, arm, trial](Json result) {
      searches[arm].record(*trial, std::move(result));
      ready.push_back(arm);
    };
    const std::optional<Config> config = searches[arm].config_of(*trial);
    if (!config) {
      // A plugin that is being replaced is no reason to take this value for impossible.
      require_same_build(arms[arm].config);
      record(nullptr);
      continue;
    }
    const auto seed = config->get<std::uint64_t>("seed");
    const std::string file = folder.file(fmt::format(
        "arm-{}-{}-{}-seed-{}.json", arm + 1, plan["find"].get<std::string>(), trial->value, seed));
    if (std::optional<Json> kept = kept_result(file, expected_of_run(*config), seed)) {
      record(std::move(*kept));
      continue;
    }
    runner.start(*config, file, record);
    status =
        fmt::format("trial {}: {} at {}", ++started, plan["arms"][arm]["label"].get<std::string>(),
                    sought_text(plan, trial->value));
  }
}

/// Running out of memory is how a heap is found too small; a crash is no answer to anything.
Outcome outcome_of_search(const Json& document) {
  if (interruption()) return Outcome::Interrupted;
  for (const Json& trial : document["trials"]) {
    if (exit_status(saved_outcome(trial)) == ExitStatus::Broken) return saved_outcome(trial);
  }
  const Json& arms = document["arms"];
  const auto unanswered = [](const Json& arm) { return arm["found"].is_null(); };
  return std::any_of(arms.begin(), arms.end(), unanswered) ? Outcome::Limit : Outcome::Ok;
}

Json search_document(Json document, const std::vector<ArmSearch>& searches) {
  Json trials = Json::array();
  for (std::size_t arm = 0; arm < searches.size(); ++arm) {
    searches[arm].describe(document["arms"][arm], trials);
  }
  document["found"] = Json(document["arms"][0]["found"]);
  document["trials"] = std::move(trials);
  document["outcome"] = name_of(outcome_of_search(document));
  document["verdict"] = search_verdict(document);
  document["notes"] = Json::array();
  if (interruption()) document["notes"].push_back("Interrupted: the answer is provisional.");
  if (const auto note = warmup_note(document)) document["notes"].push_back(*note);
  if (document["simulated"] == true) document["notes"].push_back("Times are simulated.");
  return document;
}

}  // namespace

ExitStatus search_command(const Invocation& invocation) {
  const Scenario scenario = invocation.scenario();
  std::vector<Arm> arms = arms_of(scenario.choices);
  const Config config = arms.front().config;
  Json plan = search_plan(new_document(invocation, scenario, config), arms);
  catch_interruptions();
  const ResultFolder folder(config.find<std::string>("out"));
  if (!settle_plan(plan, arms, folder)) return interruption().value();
  std::vector<ArmSearch> searches;
  searches.reserve(arms.size());
  for (const Arm& arm : arms) searches.emplace_back(arm.config, config);

  interrupt_on_error([&] { make_trials(searches, arms, folder, plan); });
  const Json document = search_document(plan, searches);
  const bool failed = interruption() == ExitStatus::BadUsage;
  // With `--out`, the trials are safe, and an earlier answer is better than part of one.
  if (failed && (document["trials"].empty() || config.given("out"))) return ExitStatus::BadUsage;
  const bool kept = !config.given("out") ||
                    try_output([&] { write_document(folder.file(kSearchFile), document); });
  const bool written = publish({document}, search_text(document), config);
  return status_after_output(status_of(document), kept && written);
}

}  // namespace evaclab
