#pragma once

#include "harness/model/document.hpp"
#include "harness/model/json/run_mapping.hpp"

namespace evaclab {

/// Without its runs and its finding, for a plan's file.
Json plan_json(const Document& document);
Json document_json(const Document& document);
/// A plan reads as a document with no runs. Throws for one that is damaged.
Document document_from(const Json& json);

}  // namespace evaclab
