#include "harness/experiments/compare/parts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/experiments/store/difference.hpp"
#include "harness/experiments/store/result_folder.hpp"
#include "harness/reports/text/text.hpp"
#include "harness/support/errors.hpp"

namespace evaclab {

std::string run_file_name(std::size_t arm, std::uint64_t seed) {
  return fmt::format("arm-{}-seed-{}.json", arm + 1, seed);
}

bool gather(Comparison& comparison, const std::filesystem::path& folder, const std::string& only) {
  bool planned = false;
  comparison.runs.resize(comparison.arms.size());
  for (std::size_t arm = 0; arm < comparison.arms.size(); ++arm) {
    for (const std::uint64_t seed : comparison.seeds) {
      const std::string name = run_file_name(arm, seed);
      if (!only.empty() && name != only) continue;
      planned = true;
      if (comparison.runs[arm].contains(seed)) continue;
      if (auto result = kept_result(folder / name, comparison.arms[arm], seed))
        comparison.runs[arm].emplace(seed, std::move(*result));
    }
  }
  return planned;
}

void merge(Comparison& comparison, Comparison part) {
  for (const std::uint64_t seed : part.seeds) add_once(comparison.seeds, seed);
  std::ranges::sort(comparison.seeds);
  comparison.warmup = std::max(comparison.warmup, part.warmup);
  comparison.earlier_runs = std::max(comparison.earlier_runs, part.earlier_runs);
  for (const std::string& arm : part.unsettled) add_once(comparison.unsettled, arm);
  for (std::size_t arm = 0; arm < comparison.arms.size(); ++arm) {
    comparison.runs[arm].merge(part.runs.at(arm));
    // What stays behind has a seed that was there already.
    for (const auto& [seed, result] : part.runs[arm]) {
      if (is_same_run(result, comparison.runs[arm].at(seed))) continue;
      throw UsageError(
          fmt::format("they measured different things for {}, and neither run may be dropped; "
                      "report each alone, or give parts of one experiment different seeds",
                      run_title(comparison.arms[arm].label, seed)));
    }
  }
}

}  // namespace evaclab
