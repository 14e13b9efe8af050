#pragma once

#include <fmt/core.h>

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "heap/contract/policies.hpp"
#include "policies/measures.hpp"

namespace evaclab {

/// A rule's answer: the cycle to start, if any.
using Verdict = std::optional<Trigger>;

template <class... Figures>
Verdict start(CycleKind kind, std::string_view rule, fmt::format_string<Figures...> reason,
              Figures&&... figures) {
  return Trigger{kind, std::string(rule), fmt::format(reason, std::forward<Figures>(figures)...)};
}

}  // namespace evaclab
