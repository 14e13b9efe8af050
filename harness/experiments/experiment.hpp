#pragma once

#include <cstdint>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "harness/text/json.hpp"

namespace evaclab {

/// The plan of a comparison, and those of its runs that have finished.
struct Experiment {
  /// Takes a plan, or a whole saved comparison with its runs.
  explicit Experiment(Json document);

  /// The file in which a run is kept.
  static std::string file_name(std::size_t arm, std::uint64_t seed);
  /// Adds the runs that the folder has. Throws `UsageError` for a file that holds another run.
  void gather(const std::string& folder);
  void gather(const std::string& folder, std::size_t arm, std::uint64_t seed);
  /// Adds the seeds and runs of another part of the same experiment. Throws `UsageError` if the two
  /// have different runs of one arm and seed.
  void merge(Experiment other);

  std::vector<std::uint64_t> seeds() const { return plan.at("seeds"); }
  std::string label(std::size_t arm) const { return plan.at("arms").at(arm).at("label"); }

  Json plan;
  /// For each arm, by seed.
  std::vector<std::map<std::uint64_t, Json>> runs;
};

/// The whole of what `compare --json` writes. It depends on the plan and the runs alone.
Json comparison_document(const Experiment& experiment);

}  // namespace evaclab
