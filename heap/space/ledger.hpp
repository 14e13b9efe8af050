#pragma once

#include "heap/contract/events.hpp"
#include "heap/contract/plans.hpp"
#include "heap/space/copy_context.hpp"

namespace evaclab {

/// The evacuation budgets of the current cycle, and old's loan to young.
class Ledger {
 public:
  /// Checks `budget-fits` against `heap`, taken before the loan changes hands.
  void open(const EvacuationPlan& plan, const HeapSnapshot& heap);
  bool is_open() const { return open_; }
  /// Checks `ledger-balances`. The loan lasts until `repay`.
  EnumMap<Account, Balance> close();

  const Balance& operator[](Account account) const { return balances_[account]; }
  Words unclaimed_words(Account account) const {
    return Words(balances_[account].unclaimed.count() / kWordSize.count());
  }
  void raise(Account account, Bytes more) {
    balances_[account].reserved += more;
    balances_[account].unclaimed += more;
  }
  /// Promotions never overflow: a refused one just stays young.
  bool may_overflow(Account account) const { return overflow_ && account != Account::Promotion; }
  void allow_overflow() { overflow_ = true; }

  /// Pays for memory handed to a thread and for the region tail lost on the way.
  void spend(Account account, Bytes granted, Bytes lost_tail);
  /// Takes a thread's word for what became of its grants.
  void settle(Account account, const LabUse& use);

  RegionCount loan() const { return loan_; }
  void repay() { loan_ = RegionCount(0); }

 private:
  EnumMap<Account, Balance> balances_;
  RegionCount loan_;
  bool overflow_ = false;
  bool open_ = false;
};

}  // namespace evaclab
