#pragma once

#include <variant>

#include "harness/model/comparison.hpp"
#include "harness/model/run_result.hpp"
#include "harness/model/search.hpp"
#include "harness/model/soak.hpp"

namespace evaclab {

/// What `--json` writes, and every other report is drawn from.
using Document = std::variant<RunResult, Comparison, Search, Soak>;

inline std::string_view kind_of(const Document& document) {
  return enum_names("run", "compare", "search", "soak")[document.index()];
}

/// Null unless it is a comparison or a search.
inline const Plan* plan_of(const Document& document) {
  const Plan* const comparison = std::get_if<Comparison>(&document);
  return comparison != nullptr ? comparison : std::get_if<Search>(&document);
}

/// For `std::visit`.
template <class... Visitor>
struct Overloaded : Visitor... {
  using Visitor::operator()...;
};
template <class... Visitor>
Overloaded(Visitor...) -> Overloaded<Visitor...>;

}  // namespace evaclab
