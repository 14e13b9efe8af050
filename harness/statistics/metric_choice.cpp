#include "harness/statistics/metric_choice.hpp"

#include <algorithm>

#include "harness/statistics/sign_flip.hpp"

namespace evaclab {

std::size_t first_with_enough_events(std::span<const Events> candidates, std::size_t comparisons) {
  const auto first = std::find_if(candidates.begin(), candidates.end() - 1, [&](Events events) {
    return events.eventful >= std::min(events.seeds, fewest_useful_pairs(comparisons));
  });
  return static_cast<std::size_t>(first - candidates.begin());
}

}  // namespace evaclab
