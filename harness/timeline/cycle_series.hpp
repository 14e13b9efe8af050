#pragma once

#include <optional>
#include <string>

#include "harness/text/json.hpp"
#include "harness/timeline/thinned.hpp"
#include "heap/contract/events.hpp"

namespace evaclab {

/// Budgets, promotion and census by cycle, and the cycles that failed.
class CycleSeries {
 public:
  void add(Duration start, const CycleRecord& record, bool measured);
  void add_to(Json& timeline);

 private:
  struct Column {
    CycleId id;
    bool measured;
    CycleKind kind;
    EnumMap<Account, Balance> budgets;
    Bytes promoted_in_place;
    /// Counts the cycles that were thinned out too.
    Bytes promoted_so_far;
    std::optional<Age> threshold;
    std::optional<Census> census;
  };
  struct FailedCycle {
    CycleId id;
    bool measured;
    std::string_view ending;
    Duration pause;
    Failure failure;
    std::string trigger;
  };

  static Json describe(const Thinned<Column>::Entry& entry);
  static Json describe(const Thinned<FailedCycle>::Entry& entry);

  Thinned<Column> columns_{800};
  Thinned<FailedCycle> failures_{1000};
  EnumMap<FailureCause, std::uint64_t> causes_;
  Bytes promoted_;
};

}  // namespace evaclab
