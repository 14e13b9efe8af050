#include <algorithm>

#include "policies/built_in.hpp"
#include "policies/tunable.hpp"

namespace evaclab {
namespace {

constexpr Tunable<unsigned> kLabGrowthDivisor{
    "lab-growth-divisor", 8, 1, 64,
    "Each LAB is larger than the last by one part in this many. Open LABs then strand at most that "
    "part of what was copied."};
constexpr Tunable<unsigned> kLabShareDivisor{
    "lab-share-divisor", 2, 1, 64,
    "A LAB is at most a thread's equal share of the unclaimed budget over this, which leaves some "
    "for threads that have yet to ask."};

Words lab_cap(const PolicyContext& context) {
  const HeapSettings& heap = context.heap;
  const unsigned ratio = context.settings.max_evac_lab_ratio;
  return std::max(heap.smallest_lab, ratio == 0
                                         ? heap.largest_lab
                                         : std::min(heap.smallest_lab * ratio, heap.largest_lab));
}

/// Doubling keeps refills rare; the cap keeps a few busy threads from holding the whole budget.
class DoublingLabs final : public LabPolicy {
 public:
  explicit DoublingLabs(const PolicyContext& context)
      : least_(context.heap.smallest_lab), cap_(lab_cap(context)) {}

  Words next_size(const LabRequest& request) const override {
    return std::clamp(request.previous * 2, least_, cap_);
  }

 private:
  Words least_;
  Words cap_;
};

/// Grows by an eighth, and never beyond half of an equal share of what is left. By induction a LAB
/// is at most the smallest LAB plus an eighth of the thread's earlier ones, so open LABs hold at
/// most an eighth of what was handed out before them, plus the smallest LAB for each thread.
class FairLabs final : public LabPolicy {
 public:
  explicit FairLabs(const PolicyContext& context)
      : least_(context.heap.smallest_lab),
        cap_(lab_cap(context)),
        growth_divisor_(kLabGrowthDivisor.in(context.settings)),
        share_divisor_(kLabShareDivisor.in(context.settings)) {}

  Words next_size(const LabRequest& request) const override {
    const Words grown = request.previous + request.previous / growth_divisor_;
    const Words share = to_words(request.unclaimed) / (share_divisor_ * request.copiers);
    return std::clamp(std::min(grown, share), least_, cap_);
  }

 private:
  Words least_;
  Words cap_;
  unsigned growth_divisor_;
  unsigned share_divisor_;
};

}  // namespace

void add_lab_sizing(PolicyRegistry& registry) {
  registry.add<DoublingLabs>(
      {built_in::kDoublingLabs, "Each LAB is twice the last, as in Shenandoah."});
  registry.add<FairLabs>({built_in::kFairLabs,
                          "LABs grow slowly, and shrink as the budget runs out.",
                          declare({}, kLabGrowthDivisor, kLabShareDivisor)});
}

}  // namespace evaclab
