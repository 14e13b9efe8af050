#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "heap/base/enums.hpp"

namespace evaclab {

/// Which part of a collection a phase's time belongs to. Region logs carry these numbers.
enum class PhaseGroup : unsigned { Other, Marking, Evacuation, UpdateRefs };

enum class DegenerationPoint { OutsideCycle, Roots, Mark, Evacuation, UpdateRefs };
constexpr auto names_of(DegenerationPoint /*tag*/) {
  return enum_names("outside-cycle", "roots", "mark", "evacuation", "update-refs");
}

/// In the order of a cycle, then the pauses that rescue one. Each has a row in `kPhases`.
enum class Phase {
  Reset,
  InitMark,
  Roots,
  Mark,
  FinalMark,
  Scrub,
  Promote,
  Evacuate,
  InitUpdateRefs,
  UpdateRefs,
  FinalUpdateRefs,
  Cleanup,
  Degenerated,
  Full,
};

/// A phase's line in a GC log of the JDK's form.
struct PhaseLogLine {
  std::string_view title;
  /// Log readers warn of a title that they do not know, unless it has a further tag.
  std::string_view tags = "gc";
  bool names_generation = false;
  bool shows_heap = false;
};

/// All that is known of a phase outside the cycles that run it.
struct PhaseTraits {
  Phase phase{};
  std::string_view name;
  bool pause = false;
  /// Often over before any mutator allocates, so it is drawn out while its fault is injected.
  bool brief = false;
  PhaseGroup group = PhaseGroup::Other;
  /// What a failure in it is reported as. It also selects the fault for allocations meanwhile.
  DegenerationPoint point = DegenerationPoint::OutsideCycle;
  PhaseLogLine log;
};

inline constexpr auto kPhases = std::to_array<PhaseTraits>({
    {.phase = Phase::Reset,
     .name = "reset",
     .log = {.title = "Concurrent reset", .names_generation = true}},
    {.phase = Phase::InitMark,
     .name = "init-mark",
     .pause = true,
     .group = PhaseGroup::Marking,
     .log = {.title = "Pause Init Mark", .names_generation = true}},
    {.phase = Phase::Roots,
     .name = "remembered-set",
     .brief = true,
     .group = PhaseGroup::Marking,
     .point = DegenerationPoint::Roots,
     .log = {.title = "Concurrent remembered set scanning", .tags = "gc,remset"}},
    {.phase = Phase::Mark,
     .name = "mark",
     .group = PhaseGroup::Marking,
     .point = DegenerationPoint::Mark,
     .log = {.title = "Concurrent marking", .names_generation = true}},
    {.phase = Phase::FinalMark,
     .name = "final-mark",
     .pause = true,
     .group = PhaseGroup::Marking,
     .point = DegenerationPoint::Mark,
     .log = {.title = "Pause Final Mark", .names_generation = true}},
    {.phase = Phase::Scrub,
     .name = "scrub",
     .point = DegenerationPoint::Evacuation,
     .log = {.title = "Concurrent remembered set scrubbing", .tags = "gc,remset"}},
    {.phase = Phase::Promote,
     .name = "promote",
     .group = PhaseGroup::Evacuation,
     .point = DegenerationPoint::Evacuation,
     .log = {.title = "Concurrent promotion in place", .tags = "gc,ergo"}},
    {.phase = Phase::Evacuate,
     .name = "evacuate",
     .group = PhaseGroup::Evacuation,
     .point = DegenerationPoint::Evacuation,
     .log = {.title = "Concurrent evacuation"}},
    {.phase = Phase::InitUpdateRefs,
     .name = "init-update-refs",
     .pause = true,
     .group = PhaseGroup::UpdateRefs,
     .point = DegenerationPoint::Evacuation,
     .log = {.title = "Pause Init Update Refs"}},
    {.phase = Phase::UpdateRefs,
     .name = "update-refs",
     .group = PhaseGroup::UpdateRefs,
     .point = DegenerationPoint::UpdateRefs,
     .log = {.title = "Concurrent update references"}},
    {.phase = Phase::FinalUpdateRefs,
     .name = "final-update-refs",
     .pause = true,
     .group = PhaseGroup::UpdateRefs,
     .point = DegenerationPoint::UpdateRefs,
     .log = {.title = "Pause Final Update Refs"}},
    {.phase = Phase::Cleanup,
     .name = "cleanup",
     .point = DegenerationPoint::UpdateRefs,
     .log = {.title = "Concurrent cleanup", .names_generation = true, .shows_heap = true}},
    {.phase = Phase::Degenerated,
     .name = "degenerated",
     .pause = true,
     .point = DegenerationPoint::UpdateRefs,
     .log = {.title = "Pause Degenerated GC", .names_generation = true, .shows_heap = true}},
    {.phase = Phase::Full,
     .name = "full",
     .pause = true,
     .point = DegenerationPoint::UpdateRefs,
     .log = {.title = "Pause Full", .shows_heap = true}},
});

constexpr auto names_of(Phase /*tag*/) {
  std::array<std::string_view, kPhases.size()> names;
  std::ranges::transform(kPhases, names.begin(), &PhaseTraits::name);
  return names;
}
static_assert(std::ranges::equal(kPhases, all_of<Phase>(), {}, &PhaseTraits::phase),
              "each phase needs one row, in the order of the enum");

constexpr const PhaseTraits& traits_of(Phase phase) {
  return kPhases[static_cast<std::size_t>(phase)];
}
constexpr bool is_pause(Phase phase) { return traits_of(phase).pause; }

}  // namespace evaclab
