#pragma once

#include <fmt/core.h>

#include <string>

#include "heap/contract/plans.hpp"

namespace evaclab {

/// A plan's `reason`, from the number of regions that each account was offered and has taken.
inline std::string describe_plan(const RegionChoice& choice,
                                 const EnumMap<Account, std::size_t>& offered,
                                 const EnumMap<Account, std::size_t>& taken, std::size_t in_place) {
  const auto part = [&](Account account) {
    return fmt::format("{} of {}", taken[account], offered[account]);
  };
  const std::string evacuation =
      choice.evacuate.empty() && !choice.reason.empty()
          ? choice.reason
          : fmt::format("evacuate {} young, {} aged and {} old regions", part(Account::Young),
                        part(Account::Promotion), part(Account::Old));
  return in_place == 0 ? evacuation : fmt::format("{}; promote {} in place", evacuation, in_place);
}

}  // namespace evaclab
