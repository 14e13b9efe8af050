#pragma once

#include <string>

#include "harness/text/json.hpp"

namespace evaclab {

/// Keeps of a case only what the tables need.
void abridge_case(Json& entry);
/// Adds the outcome, the verdict and the notes to a document that has its cases.
void conclude_soak(Json& document);
/// What the terminal shows.
std::string soak_text(const Json& document);

}  // namespace evaclab
