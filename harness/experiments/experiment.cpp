#include "harness/experiments/experiment.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <set>

#include "harness/children/result_folder.hpp"

namespace evaclab {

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
    for (const std::uint64_t seed : seeds()) {
      if (runs[arm].contains(seed)) continue;
      if (auto result = finished_result(std::filesystem::path(folder) / file_name(arm, seed))) {
        runs[arm].emplace(seed, std::move(*result));
      }
    }
  }
}

void Experiment::merge(Experiment other) {
  std::set<std::uint64_t> all = plan.at("seeds");
  for (const std::uint64_t seed : other.seeds()) all.insert(seed);
  plan["seeds"] = all;
  for (std::size_t arm = 0; arm < runs.size(); ++arm) runs[arm].merge(other.runs.at(arm));
}

}  // namespace evaclab
