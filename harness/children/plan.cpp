#include "harness/children/plan.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "harness/documents/saved.hpp"
#include "harness/options/build.hpp"

namespace evaclab {
namespace {

/// `path` names the two values.
std::optional<std::string> first_difference(const std::string& path, const Json& a, const Json& b) {
  if (a == b) return std::nullopt;
  if (a.is_object() && b.is_object()) {
    Json keys = a;
    keys.update(b);
    for (const auto& item : keys.items()) {
      const std::string& key = item.key();
      if (auto found = first_difference(key, a.value(key, Json()), b.value(key, Json()))) {
        return found;
      }
    }
    return std::nullopt;
  }
  return fmt::format("{} is {} in one and {} in the other", path, to_text(a), to_text(b));
}

Json essence_of_plan(const Json& plan) {
  Json essence;
  for (const char* key : {"kind", "version", "find", "margin", "varied"}) {
    essence[key] = plan.value(key, Json());
  }
  essence["metric"] = plan.value("metric-candidates", plan.value("metric", Json()));
  essence["the number of arms"] = plan.at("arms").size();
  return essence;
}

Json essence_of_arm(const Json& arm, bool whatever_the_warmup) {
  Json config = arm.at("config");
  config.erase("seed");
  if (whatever_the_warmup) config.erase("warmup");
  return {{"an arm's label", arm.at("label")},
          {"config", config},
          {"the build of the program and its plugins", arm.value("build", Json())}};
}

/// A plan of 0.1.0 lists options even for an arm whose runs were not given them, as idle there.
void forget_withheld_options(Json& config, const Json& result) {
  const std::string command = result.value("command", "");
  for (const Option& option : all_options()) {
    if (!option.idle || command.find(" --" + option.name + " ") != std::string::npos) continue;
    if (result["config"].contains(option.name)) config[option.name] = result["config"][option.name];
  }
}

}  // namespace

Json expected_of_run(const Config& config) {
  Choices passed = config.choices();
  for (const Option& option : all_options()) {
    if (!config.idleness(option).empty()) passed.options.erase(option.name);
  }
  // As it is read back, which changes text that is not UTF-8.
  return Json::parse(
      to_text({{"config", Config(passed, &config).to_json()}, {"build", build_of(config)}}));
}

std::optional<std::string> run_difference(const Json& expected, std::uint64_t seed,
                                          const Json& result) {
  if (kind_of(result) != "run" || !result.contains("config"))
    return "it is not the result of a run";
  Json config = expected.at("config");
  config["seed"] = seed;
  if (!expected.contains("build")) forget_withheld_options(config, result);
  if (auto found = first_difference("config", config, result["config"])) return found;
  return first_difference("the build", expected.value("build", Json()),
                          result.value("build", Json()));
}

std::optional<std::string> plan_difference(const Json& a, const Json& b) {
  std::optional<std::string> found = first_difference("", essence_of_plan(a), essence_of_plan(b));
  // Blocks in separate folders each find their own, and both runs of a pair still share one.
  const bool piloted = a.contains("warmup") && b.contains("warmup");
  for (std::size_t arm = 0; !found && arm < a["arms"].size(); ++arm) {
    found = first_difference("", essence_of_arm(a["arms"].at(arm), piloted),
                             essence_of_arm(b["arms"].at(arm), piloted));
  }
  return found;
}

}  // namespace evaclab
