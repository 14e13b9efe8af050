#pragma once

#include <memory>

#include "policies/idleness.hpp"
#include "policies/measures.hpp"
#include "policies/tunable.hpp"

// What the JDK's policies share. A parameter has the range of the flag that it stands for.

namespace evaclab::jdk {

enum class Release { Jdk25, Jdk27 };

/// For a flag that has no upper bound.
inline constexpr unsigned kCountless = 1'000'000'000;

inline constexpr Tunable<Percent> kMaxYoung{
    "max-young",
    {100},
    {0},
    {100},
    "Young's largest share of the heap, and the one that it starts with. It goes on limiting the "
    "space that the trigger counts as free.",
    idle::without_generations,
    {{{50}, {90}}}};
inline constexpr Tunable<Percent> kOldEvacShare{
    "old-evac-share",
    {75},
    {0},
    {100},
    "The most that promotions and old copies get, in percent of all that is reserved for copies.",
    idle::without_generations};
inline constexpr Tunable<Percent> kHumongousReserve{
    "humongous-reserve",
    {0},
    {0},
    {100},
    "Percent of the heap that old should keep clear of, for humongous objects. Above 0, a "
    "scattered "
    "old generation is marked and drawn together.",
    idle::without_generations};

/// What promotions and old copies may take beside young's reserve; absent for no limit.
inline std::optional<Bytes> old_allowance(const PolicySettings& settings,
                                          const HeapSnapshot& heap) {
  const double share = kOldEvacShare.in(settings).value;
  if (share >= 100) return std::nullopt;
  return settings.evac_reserve.of(young_capacity(heap)).scaled(share / (100 - share));
}

/// Old's free space outside its empty regions.
inline Bytes old_tails(const HeapSnapshot& heap) {
  return heap.old.available.minus_or_zero(heap.region_size * heap.old.free_regions);
}

/// Registers a policy that is made from its context and a release, under that release's name.
template <class Made>
void add_release(PolicyRegistry& registry, Release release, std::string summary,
                 std::vector<PolicyParameter> parameters) {
  registry.add<Made>(
      {release == Release::Jdk25 ? built_in::kJdk25 : built_in::kJdk27, std::move(summary),
       std::move(parameters)},
      [release](const PolicyContext& context) { return std::make_unique<Made>(context, release); });
}

}  // namespace evaclab::jdk
