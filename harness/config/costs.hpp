#pragma once

#include <string>

#include "harness/model/settings.hpp"
#include "heap/base/costs.hpp"

// `--costs` is a file, or words: a built-in table's name, then NAME=VALUE for each change to it.

namespace evaclab {

std::string default_costs(Preset preset);

/// As words that begin with a built-in name, and so mean the same to any process. A file is read
/// only once. Throws `UsageError`.
std::string spelled_costs(const std::string& chosen, Preset preset);
/// For such words.
CostTable cost_table(const std::string& words);
bool looks_like_cost_file(const std::string& chosen);
/// "NAME=VALUE", in its usual spelling. Throws `UsageError` for what no table may hold.
std::string cost_word(const std::string& name, const std::string& value);

/// Words that give every price, to three digits.
std::string cost_words(const CostTable& table);
/// The same as a scenario's `[costs]`.
std::string cost_file(const CostTable& table);
/// Tells tables apart, whatever their spelling.
unsigned digest_of(const CostTable& table);

}  // namespace evaclab
