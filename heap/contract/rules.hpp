#pragma once

#include <string>
#include <string_view>

#include "heap/contract/policies.hpp"

// The rules that an answer must keep. Each function returns the one that is broken, under its name
// in docs/invariants.md, or nothing.

namespace evaclab {

std::string broken_rule(const TriggerSnapshot& snapshot, const std::optional<Trigger>& trigger);
std::string broken_rule(const EvacuationSnapshot& snapshot, const RegionChoice& choice, Mode mode);
std::string broken_rule(std::span<const RegionSnapshot> old_regions, const RegionList& candidates);
std::string broken_rule(const HeapSnapshot& heap, const RegionChoice& choice,
                        const EvacuationPlan& plan, Mode mode);
/// `budget-fits` alone, for a heap whose boundary is where the plan wants it.
std::string broken_rule(const HeapSnapshot& heap, const EvacuationPlan& plan);
std::string broken_rule(Age threshold);
std::string broken_rule(const SizingSnapshot& snapshot, const SizingPlan& plan, Mode mode);
std::string broken_rule(const CompactionSnapshot& snapshot, RegionCount tenured);
std::string broken_rule(const FailureSnapshot& snapshot, Recovery recovery);
std::string broken_rule(const HeapSettings& heap, Words lab);
std::string broken_rule(std::optional<Duration> poll_interval);
std::string broken_rule(Pacing method, std::optional<std::uint64_t> debtor_tlab_divisor);

/// "the trigger policy 'NAME' " and then `what`.
std::string blame(PolicyKind kind, std::string_view name, std::string_view what);
/// For a handler of `...`.
std::string describe_current_exception();

}  // namespace evaclab
