#pragma once

#include <string>
#include <vector>

#include "harness/config/config.hpp"
#include "harness/model/document.hpp"

namespace evaclab {

/// What files and folders hold. The parts of one comparison are merged and judged as `config` asks,
/// and come first; the rest is as it was saved. Throws `UsageError`.
std::vector<Document> read_saved_results(const std::vector<std::string>& paths,
                                         const Config& config);

}  // namespace evaclab
