#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>

#include "harness/config/pasted/pasted.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/strings.hpp"

namespace evaclab {
namespace extremem_flags {
namespace {

enum class Use {
  /// The workload's parameter of the same name.
  Parameter,
  /// The same, but `live` chooses it if the user gives that.
  Size,
  Option,
  LatencyGoal,
  Nothing,
};

struct Flag {
  std::string_view name;
  /// Extremem's; empty if it needs none.
  std::string_view fallback;
  Use use = Use::Parameter;
  /// The option, the metric, or why the flag changes nothing.
  std::string_view detail;
};

constexpr auto kFlags = std::to_array<Flag>({
    {"DictionaryFile", ""},
    {"DictionarySize", "25000", Use::Size},
    {"NumProducts", "20000", Use::Size},
    {"ProductNameLength", "5"},
    {"ProductDescriptionLength", "24"},
    {"NumCustomers", "10000", Use::Size},
    {"MaxArrayLength", "0"},
    {"CustomerThreads", "1440", Use::Size},
    {"CustomerPeriod", "4m"},
    {"CustomerThinkTime", "200s"},
    {"KeywordSearchCount", "5"},
    {"AllowAnyMatch", "true"},
    {"ProductReviewLength", "32"},
    {"SelectionCriteriaCount", "8"},
    {"BuyThreshold", "0.4"},
    {"SaveForLaterThreshold", "0.4"},
    {"BrowsingExpiration", "10m"},
    {"ServerThreads", "10"},
    {"ServerPeriod", "500ms"},
    {"SalesTransactionQueueCount", "10"},
    {"BrowsingHistoryQueueCount", "10"},
    {"CustomerReplacementPeriod", "60s"},
    {"CustomerReplacementCount", "16"},
    {"ProductReplacementPeriod", "90s"},
    {"ProductReplacementCount", "64"},
    {"FastAndFurious", "false"},
    {"PhasedUpdates", "false"},
    {"PhasedUpdateInterval", "1m"},
    {"SimulationDuration", "10m", Use::Option, "duration"},
    {"WarmupDuration", "0s", Use::Option, "warmup"},
    {"RandomSeed", "42", Use::Option, "seed"},
    {"MaxP50CustomerPrepMicroseconds", "", Use::LatencyGoal, "latency.p50"},
    {"MaxP95CustomerPrepMicroseconds", "", Use::LatencyGoal, "latency.p95"},
    {"MaxP99CustomerPrepMicroseconds", "", Use::LatencyGoal, "latency.p99"},
    {"MaxP99_9CustomerPrepMicroseconds", "", Use::LatencyGoal, "latency.p99.9"},
    {"MaxP99_99CustomerPrepMicroseconds", "", Use::LatencyGoal, "latency.p99.99"},
    {"MaxP99_999CustomerPrepMicroseconds", "", Use::LatencyGoal, "latency.p99.999"},
    {"MaxP100CustomerPrepMicroseconds", "", Use::LatencyGoal, "latency.max"},
    {"InitializationDelay", "", Use::Nothing, "the load starts when set-up is done"},
    {"ResponseTimeMeasurements", "", Use::Nothing, "every latency is recorded"},
    {"ReportIndividualThreads", "", Use::Nothing, "results are by operation, over all threads"},
    {"ReportCSV", "", Use::Nothing, "use --csv FILE or --json FILE"},
});

std::string parameter_name(const Flag& flag) {
  std::string name;
  for (const char letter : flag.name) {
    if (!name.empty() && std::isupper(letter) != 0) name += '-';
    name += letter;
  }
  return lower_case(name);
}

/// By flag; as in Extremem, the last one counts.
using Typed = std::map<std::string_view, Choice>;

Typed parse(const Arguments& words, Refusals& refusals) {
  Typed typed;
  for (const std::string& word : words) {
    const auto read = [&] {
      const auto assignment = split_assignment(word.substr(2));
      const auto flag = std::ranges::find(kFlags, lower_case(assignment.first),
                                          [](const Flag& each) { return lower_case(each.name); });
      if (flag == kFlags.end()) {
        throw UsageError(unknown_name("Extremem flag", assignment.first, names_in(kFlags)));
      }
      typed[flag->name] = {assignment.second, Source::CommandLine, word};
    };
    refusals.attempt([&] { blaming(word, read); });
  }
  return typed;
}

void note_unused(const Choice& choice, std::string_view reason) {
  if (choice.source == Source::Implied) return;
  warn(fmt::format("{} changes nothing: {}", choice.origin, reason));
}

bool sizes_by_live(const Choices& choices) {
  const auto varies_live = [](const Choice& vary) {
    const std::string name = split_assignment(vary.text).first;
    return name == "live" || name == "param.live";
  };
  return choices.parameters.contains("live") ||
         std::ranges::any_of(choices.all(&Settings::vary), varies_live);
}

void adopt_parameter(const Flag& flag, const Choice& choice, Choices& choices) {
  const std::string name = parameter_name(flag);
  if (choices.parameters.contains(name)) {
    note_unused(choice, fmt::format("--param {} is given too", name));
  } else if (flag.use != Use::Size || choice.source != Source::Implied || !sizes_by_live(choices)) {
    choices.parameters.set(name, choice);
  }
}

void adopt_option(OptionRef option, const Choice& choice, Choices& choices) {
  for (const OptionRef rival :
       {option, option->excludes == SettingsField() ? option : option->excludes}) {
    if (choices.has(rival))
      return note_unused(choice, fmt::format("--{} is given too", rival->name));
  }
  choices.set(option, choice);
}

/// Returns whether there is a goal, which zero is not.
bool adopt_goal(std::string_view metric, Choice choice, Choices& choices) {
  const Value microseconds =
      blaming(choice.origin, [&] { return Domain{std::uint64_t{0}}.parse(choice.text); });
  if (std::get<std::uint64_t>(microseconds) == 0) return false;
  choice.text = fmt::format("{}<={}us", metric, spell(microseconds));
  choices.set(&Settings::limits, choice);
  return true;
}

void select_workload(const std::string& first_flag, Choices& choices) {
  const std::string chosen = choices.chosen().workload;
  if (!chosen.empty() && lower_case(chosen) != "extremem") {
    throw UsageError(fmt::format("{} is a flag of the extremem workload, but --workload is {}",
                                 first_flag, chosen));
  }
  choices.set(&Settings::workload, {"extremem", Source::CommandLine, first_flag});
}

/// As in Extremem, a trial may also leave one visit of each customer thread undone.
void search_for_rate(Invocation& invocation) {
  Choices& choices = invocation.choices;
  const std::string origin = "Extremem's latency goals";
  if (const auto threads = choices.parameters.find("customer-threads");
      threads != choices.parameters.end()) {
    choices.set(&Settings::limits, {"ops.missed<=" + threads->second.text, Source::CommandLine,
                                    threads->second.origin});
  }
  if (invocation.command == Command::Run) invocation.command = Command::Search;
  if (invocation.command == Command::Search)
    choices.set(&Settings::find, {"rate", Source::Implied, origin});
}

}  // namespace
}  // namespace extremem_flags

void adopt_extremem_flags(const Arguments& flags, Invocation& invocation, Refusals& refusals) {
  using namespace extremem_flags;
  const Typed typed = parse(flags, refusals);
  Choices& choices = invocation.choices;
  select_workload(flags.front(), choices);
  bool has_goals = false;
  for (const Flag& flag : kFlags) {
    if (!typed.contains(flag.name) && flag.fallback.empty()) continue;
    const Choice choice = typed.contains(flag.name)
                              ? typed.at(flag.name)
                              : Choice{std::string(flag.fallback), Source::Implied,
                                       fmt::format("Extremem's default {}", flag.name)};
    switch (flag.use) {
      case Use::Parameter:
      case Use::Size:
        adopt_parameter(flag, choice, choices);
        break;
      case Use::Option:
        adopt_option(option_named(flag.detail), choice, choices);
        break;
      case Use::LatencyGoal:
        has_goals |= adopt_goal(flag.detail, choice, choices);
        break;
      case Use::Nothing:
        note_unused(choice, flag.detail);
        break;
    }
  }
  if (has_goals) search_for_rate(invocation);
}

}  // namespace evaclab
