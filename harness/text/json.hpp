#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace evaclab {

/// Keeps keys in the order written.
using Json = nlohmann::ordered_json;

/// Never throws for a label that is not UTF-8. A negative indent gives one line.
std::string to_text(const Json& json, int indent = -1);

}  // namespace evaclab
