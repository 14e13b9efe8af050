#pragma once

#include <filesystem>

#include "harness/model/comparison.hpp"

// Putting a comparison together from files and from other parts of it. Each may throw `UsageError`.

namespace evaclab {

/// The file in which a run is kept.
std::string run_file_name(std::size_t arm, std::uint64_t seed);

/// Adds the runs that the folder has, or only that of the file with this name. False if the plan
/// has no run of that name.
bool gather(Comparison& comparison, const std::filesystem::path& folder,
            const std::string& only = "");

/// Adds the seeds and runs of another part of the same experiment. Two different runs of one arm
/// and seed are refused.
void merge(Comparison& comparison, Comparison part);

}  // namespace evaclab
