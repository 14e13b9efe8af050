#pragma once

#include <algorithm>

#include "heap/contract/events.hpp"

namespace evaclab {

/// What the cycles that failed for one cause looked like, at their worst.
struct FailureFigures {
  Bytes largest_request;
  /// What the copies took or lacked over their budget, for each budget in which one failed.
  EnumMap<Account, double> overdraft;
};

/// The figures from which advice on failed cycles is made.
struct FailureTally {
  void add(const CycleRecord& cycle) {
    most_live = std::max(most_live, cycle.live.value_or(Bytes()));
    most_old = std::max(most_old, cycle.after.old.used);
    if (!cycle.failure) return;
    FailureFigures& figures = by_cause[cycle.failure->cause];
    figures.largest_request = std::max(figures.largest_request, cycle.failure->size);
    for (const Account account : {Account::Young, Account::Old}) {
      const Balance& balance = cycle.budgets[account];
      const Bytes budget = balance.reserved + std::min(balance.borrowed, cycle.loan);
      if (balance.failed_objects == 0 || budget.is_zero()) continue;
      figures.overdraft[account] =
          std::max(figures.overdraft[account],
                   (balance.copied + balance.wasted + balance.failed_bytes) / budget);
    }
  }

  EnumMap<FailureCause, FailureFigures> by_cause;
  Bytes most_live;
  Bytes most_old;
};

}  // namespace evaclab
