#include "heap/space/ledger.hpp"

#include "heap/base/check.hpp"
#include "heap/contract/rules.hpp"

namespace evaclab {

void Ledger::open(const EvacuationPlan& plan, const HeapSnapshot& heap) {
  if (const std::string broken = broken_rule(heap, plan); !broken.empty()) fail(broken);
  const RegionSize size = heap.region_size;
  for (const Account account : all_of<Account>()) {
    const Bytes budget = plan.budgets[account];
    const Bytes borrowed =
        account == Account::Young ? std::min(budget, size * plan.loan) : Bytes(0);
    balances_[account] = {.reserved = budget - borrowed, .borrowed = borrowed, .unclaimed = budget};
  }
  loan_ = plan.loan + plan.allocation_supplement;
  overflow_ = plan.overflow;
  open_ = true;
}

EnumMap<Account, Balance> Ledger::close() {
  for (const Balance& balance : balances_.values) {
    check(balance.held.is_zero(), "ledger-balances: a LAB outlived evacuation");
    check(
        balance.reserved + balance.borrowed == balance.unclaimed + balance.copied + balance.wasted,
        "ledger-balances: what was granted differs from what was used");
  }
  open_ = false;
  return balances_;
}

void Ledger::spend(Account account, Bytes granted, Bytes lost_tail) {
  Balance& balance = balances_[account];
  const Bytes cost = granted + lost_tail;
  check(open_ && (cost <= balance.unclaimed || may_overflow(account)),
        "ledger-balances: an enforced budget was overspent");
  balance.borrowed += cost.minus_or_zero(balance.unclaimed);
  balance.unclaimed = balance.unclaimed.minus_or_zero(cost);
  balance.held += granted;
  balance.wasted += lost_tail;
}

void Ledger::settle(Account account, const LabUse& use) {
  Balance& balance = balances_[account];
  check(use.granted <= balance.held && use.copied + use.discarded <= use.granted,
        "ledger-balances: a thread used memory that it was not granted");
  balance.held -= use.granted;
  balance.copied += use.copied;
  balance.wasted += use.granted - use.copied;
  balance.stranded += use.granted - use.copied - use.discarded;
  balance.largest_share = std::max(balance.largest_share, use.granted);
  balance.failed_objects += use.failed_objects;
  balance.failed_bytes += use.failed_bytes;
}

}  // namespace evaclab
