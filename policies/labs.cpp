#include "policies/labs.hpp"

#include <algorithm>

namespace evaclab {

Words lab_cap(unsigned ratio, RegionSize region) {
  const Words largest = largest_lab(region);
  return std::max(kSmallestLab, ratio == 0 ? largest : std::min(kSmallestLab * ratio, largest));
}

Words DoublingLabs::next_size(const LabRequest& request) const {
  return std::clamp(request.previous * 2, kSmallestLab, cap_);
}

Words FairLabs::next_size(const LabRequest& request) const {
  const Words grown = request.previous + request.previous / 8;
  const Words share = to_words(request.unclaimed) / (2 * request.copiers);
  return std::clamp(std::min(grown, share), kSmallestLab, cap_);
}

}  // namespace evaclab
