#include "harness/experiments/experiment.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>

#include "harness/children/result_folder.hpp"
#include "harness/text/errors.hpp"

namespace evaclab {
namespace {

bool is_same_run(const Json& a, const Json& b) {
  return std::ranges::all_of(std::array{"build", "config", "outcome", "metrics"}, [&](auto key) {
    return Json::diff(a.value(key, Json()), b.value(key, Json())).empty();
  });
}

}  // namespace

Experiment::Experiment(Json document) : plan(std::move(document)) {
  // Each `at` throws for a damaged file, so that later code can rely on the key.
  for (const char* key : {"metric", "margin", "seeds", "varied", "simulated", "scenario"}) {
    plan.at(key);
  }
  plan.at("arms").at(1);
  for (Json& arm : plan["arms"]) {
    for (const char* key : {"label", "values", "config"}) arm.at(key);
    auto& own = runs.emplace_back();
    for (Json& result : arm["runs"]) {
      result.erase("cycles");
      const std::uint64_t seed = result.at("config").at("seed");
      own.emplace(seed, std::move(result));
    }
    arm.erase("runs");
  }
}

std::string Experiment::file_name(std::size_t arm, std::uint64_t seed) {
  return fmt::format("arm-{}-seed-{}.json", arm + 1, seed);
}

void Experiment::gather(const std::string& folder) {
  for (std::size_t arm = 0; arm < runs.size(); ++arm) {
    for (const std::uint64_t seed : seeds()) gather(folder, arm, seed);
  }
}

void Experiment::gather(const std::string& folder, std::size_t arm, std::uint64_t seed) {
  if (runs[arm].contains(seed)) return;
  const std::string file = std::filesystem::path(folder) / file_name(arm, seed);
  if (auto result = kept_result(file, plan["arms"][arm], seed)) {
    runs[arm].emplace(seed, std::move(*result));
  }
}

void Experiment::merge(Experiment other) {
  std::set<std::uint64_t> all = plan.at("seeds");
  for (const std::uint64_t seed : other.seeds()) all.insert(seed);
  plan["seeds"] = all;
  for (const char* key : {"warmup", "unsettled", "earlier-runs"}) {
    if (other.plan.contains(key)) plan[key] = std::max(plan.value(key, Json()), other.plan[key]);
  }
  for (std::size_t arm = 0; arm < runs.size(); ++arm) {
    runs[arm].merge(other.runs.at(arm));
    // What stays behind has a seed that was there already.
    for (const auto& [seed, result] : other.runs[arm]) {
      if (is_same_run(result, runs[arm].at(seed))) continue;
      throw UsageError(fmt::format(
          "they measured different things for {}, seed {}, and neither run may be dropped; report "
          "each alone, or give parts of one experiment different seeds",
          label(arm), seed));
    }
  }
}

}  // namespace evaclab
