#include "heap/platform/simulated/memory.hpp"

#include <bit>

namespace evaclab::platform {
namespace {

/// How many heap operations the processor can have under way behind a load that has missed.
constexpr std::uint64_t kReorderWindow = 16;
constexpr std::uint64_t kCardsPerWord = 64;

void charge_for(Cost near, Miss miss) {
  charge(static_cast<Cost>(static_cast<int>(near) + static_cast<int>(miss)));
}

std::uint64_t card_of(const void* address) {
  return std::uint64_t{line_of(address)} * kLineSize.count() / kCardSize.count();
}

}  // namespace

bool charge_miss(Cost near, Line line) {
  const std::optional<Miss> miss = meter.cache->classify(line);
  if (miss) charge_for(near, *miss);
  return miss.has_value();
}

// Following references waits for each in turn. An index is usually computed, so what follows it
// need not wait for the miss before.
void charge_mutator_miss(Line line, bool awaited) {
  const std::optional<Miss> miss = meter.cache->classify(line);
  if (!miss) return;
  const WorkCounts& work = meter.work;
  const std::uint64_t done =
      work[Cost::Load] + work[Cost::Store] + work[Cost::Allocation] + work[Cost::Compute];
  if (!awaited || (meter.has_indexed && done - meter.done_at_miss < kReorderWindow)) {
    return charge(Cost::OverlappedMiss);
  }
  meter.has_indexed = false;
  meter.done_at_miss = done;
  charge_for(Cost::LoadNear, *miss);
}

void dirty_cards(const void* start, Bytes size) {
  if (!has_cards()) return;
  const std::uint64_t last = card_of(static_cast<const std::byte*>(start) + size.count() - 1);
  for (std::uint64_t card = card_of(start); card <= last; ++card) {
    meter.cards[card / kCardsPerWord] |= std::uint64_t{1} << card % kCardsPerWord;
  }
}

void for_each_dirty_card(const void* start, Bytes size, bool clean,
                         const std::function<void(const void* card)>& visit) {
  const std::uint64_t first = card_of(start);
  const std::uint64_t end = first + (size + kCardSize - Bytes(1)).count() / kCardSize.count();
  for (std::uint64_t card = first; card < end; ++card) {
    std::uint64_t& word = meter.cards[card / kCardsPerWord];
    const std::uint64_t rest = word >> card % kCardsPerWord;
    if (rest == 0) {
      card |= kCardsPerWord - 1;
      continue;
    }
    card += static_cast<std::uint64_t>(std::countr_zero(rest));
    if (card >= end) return;
    if (clean) word &= ~(std::uint64_t{1} << card % kCardsPerWord);
    visit(static_cast<const std::byte*>(start) + (card - first) * kCardSize.count());
  }
}

}  // namespace evaclab::platform
