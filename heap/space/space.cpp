#include "heap/space/space.hpp"

#include "heap/base/check.hpp"
#include "heap/base/sabotage.hpp"
#include "heap/space/partitioned_free_set.hpp"
#include "heap/space/streamed_free_set.hpp"

namespace evaclab {
namespace {

std::unique_ptr<FreeSet> make_free_set(const HeapSettings& settings, RegionTable& regions,
                                       Ledger& ledger) {
  if (settings.free_set == FreeSetKind::Streams) {
    return std::make_unique<StreamedFreeSet>(regions, ledger);
  }
  return std::make_unique<PartitionedFreeSet>(regions, ledger, settings.smallest_lab);
}

}  // namespace

Space::Space(const HeapSettings& settings)
    : regions(settings),
      marks(regions.extent()),
      remembered(regions.extent(), settings.mode),
      free(make_free_set(settings, regions, ledger)) {}

WordRange Space::allocate_tlab(Words least, Words wanted, Urgency urgency) {
  const WordRange words = free->carve_for_mutator(least, wanted, urgency);
  if (!words.empty()) region_of(words).tlabs += Bytes(words.size_bytes());
  return hand_to_mutator(words);
}

WordRange Space::allocate_object(Words size, Urgency urgency) {
  return hand_to_mutator(free->carve_for_mutator(size, size, urgency));
}

WordRange Space::allocate_copies(Account account, Words least, Words wanted) {
  const auto [words, lost_tail] = free->carve_for_copies(account, least, wanted);
  if (words.empty()) return {};

  const Bytes granted(words.size_bytes());
  ledger.spend(account, granted, to_bytes(lost_tail));
  Region& region = region_of(words);
  if (wanted > least) (account == Account::Young ? region.gclabs : region.plabs) += granted;
  // Copies still refer to the collection set.
  if (!sabotaged(Protection::UpdateWatermark)) region.watermark = region.top;
  return words;
}

void Space::open_budgets(const EvacuationPlan& plan) {
  ledger.open(plan, snapshot());
  free->set_old_capacity(free->capacity(Generation::Old) - ledger.loan());
}

void Space::repay_loan() {
  free->end_cycle();
  if (sabotaged(Protection::LoanRepayment)) return;
  free->set_old_capacity(free->capacity(Generation::Old) + ledger.loan());
  ledger.repay();
}

void Space::resize(const SizingPlan& plan) {
  check(ledger.loan().is_zero(), "loans-repaid: a loan outlived its cycle");
  free->resize(plan);
}

void Space::wipe(Region& region) const {
  marks.clear(region);
  if (region.generation == Generation::Old) remembered.clear(region);
}

HeapSnapshot Space::snapshot() const {
  return {.region_size = regions.region_size(),
          .young = free->snapshot(Generation::Young),
          .old = free->snapshot(Generation::Old),
          .mutator_available = free->mutator_available(),
          .allocated = allocated()};
}

WordRange Space::hand_to_mutator(WordRange words) {
  allocated_.store(allocated() + Bytes(words.size_bytes()), std::memory_order_relaxed);
  available_.store(free->mutator_available(), std::memory_order_relaxed);
  return words;
}

Region& Space::region_of(WordRange words) {
  return regions[regions.map().region_of(compress(words.data()))];
}

}  // namespace evaclab
