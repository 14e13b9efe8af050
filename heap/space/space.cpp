#include "heap/space/space.hpp"

#include "heap/base/check.hpp"
#include "heap/base/sabotage.hpp"

namespace evaclab {

Space::Space(const HeapSettings& settings)
    : regions(settings),
      marks(regions.extent()),
      remembered(regions.extent(), settings.mode),
      free(regions) {}

WordRange Space::allocate_tlab(Words least, Words wanted, Urgency urgency) {
  const bool may_open = !mutator_regions(urgency).is_zero();
  const WordRange words = free.carve(Stream::Mutator, least, wanted, may_open).words;
  if (!words.empty()) region_of(words).tlabs += Bytes(words.size_bytes());
  return hand_to_mutator(words);
}

WordRange Space::allocate_object(Words size, Urgency urgency) {
  const RegionCount needed = regions.region_size().ceil(to_bytes(size));
  const bool may_open = needed <= mutator_regions(urgency);
  if (needed == RegionCount(1)) {
    return hand_to_mutator(free.carve(Stream::Mutator, size, size, may_open).words);
  }
  return may_open ? hand_to_mutator(free.carve_humongous(size)) : WordRange();
}

WordRange Space::allocate_copies(Account account, Words least, Words wanted) {
  const bool young = account == Account::Young;
  const Stream stream = young ? Stream::Survivor : Stream::Old;
  if (!ledger.may_overflow(account)) {
    const Words unclaimed(ledger[account].unclaimed.count() / kWordSize.count());
    wanted = std::min(wanted, unclaimed.minus_or_zero(free.tail_lost_by(stream, least)));
    if (wanted < least) return {};
  }
  const bool may_open = !free.free_regions(young ? Generation::Young : Generation::Old).is_zero();
  const auto [words, lost_tail] = free.carve(stream, least, wanted, may_open);
  if (words.empty()) return {};

  const Bytes granted(words.size_bytes());
  ledger.spend(account, granted, to_bytes(lost_tail));
  Region& region = region_of(words);
  if (wanted > least) (young ? region.gclabs : region.plabs) += granted;
  // Copies still refer to the collection set.
  if (!sabotaged(Protection::UpdateWatermark)) region.watermark = region.top;
  return words;
}

void Space::open_budgets(const EvacuationPlan& plan) {
  ledger.open(plan, snapshot());
  reserve_in_use_ = true;
  free.set_old_capacity(free.capacity(Generation::Old) - ledger.loan());
}

void Space::repay_loan() {
  reserve_in_use_ = false;
  if (sabotaged(Protection::LoanRepayment)) return;
  free.set_old_capacity(free.capacity(Generation::Old) + ledger.loan());
  ledger.repay();
}

void Space::resize(const SizingPlan& plan) {
  check(ledger.loan().is_zero(), "loans-repaid: a loan outlived its cycle");
  free.set_old_capacity(plan.old_capacity);
  standing_reserve_ = regions.region_size().ceil(plan.evacuation_reserve);
}

void Space::wipe(Region& region) const {
  marks.clear(region);
  if (region.generation == Generation::Old) remembered.clear(region);
}

Bytes Space::mutator_available() const {
  return regions.region_size() * mutator_regions(Urgency::Normal) +
         to_bytes(free.remainder(Stream::Mutator));
}

HeapSnapshot Space::snapshot() const {
  return {.region_size = regions.region_size(),
          .young = free.snapshot(Generation::Young),
          .old = free.snapshot(Generation::Old),
          .mutator_available = mutator_available(),
          .allocated = allocated()};
}

RegionCount Space::mutator_regions(Urgency urgency) const {
  if (urgency == Urgency::LastResort) return free.free_regions();
  RegionCount withheld = reserve_in_use_ ? RegionCount(0) : standing_reserve_;
  if (ledger.is_open()) {
    // Copies fill their open region before they take another.
    withheld = regions.region_size().ceil(
        ledger[Account::Young].unclaimed.minus_or_zero(to_bytes(free.remainder(Stream::Survivor))));
  }
  return free.free_regions(Generation::Young).minus_or_zero(withheld);
}

WordRange Space::hand_to_mutator(WordRange words) {
  allocated_.store(allocated() + Bytes(words.size_bytes()), std::memory_order_relaxed);
  available_.store(mutator_available(), std::memory_order_relaxed);
  return words;
}

Region& Space::region_of(WordRange words) {
  return regions[regions.map().region_of(compress(words.data()))];
}

}  // namespace evaclab
