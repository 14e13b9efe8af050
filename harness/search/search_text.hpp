#pragma once

#include <string>

#include "harness/text/json.hpp"

namespace evaclab {

/// A search's document, which it leaves beside its trials in the folder of `--out`.
inline constexpr const char* kSearchFile = "search.json";

/// A sentence for each arm.
std::string search_verdict(const Json& document);
/// What the terminal shows.
std::string search_text(const Json& document);

/// A rate or a heap size, rounded for people.
std::string sought_text(const Json& document, double value);

}  // namespace evaclab
