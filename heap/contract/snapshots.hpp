#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "heap/base/enums.hpp"
#include "heap/base/units.hpp"
#include "heap/contract/settings.hpp"

namespace evaclab {

enum class Generation { Young, Old };
constexpr auto names_of(Generation /*tag*/) { return enum_names("young", "old"); }

/// The three evacuation budgets: young to young, young to old, and old to old.
enum class Account { Young, Promotion, Old };
constexpr auto names_of(Account /*tag*/) { return enum_names("young", "promotion", "old"); }

/// Mixed is a young cycle that also evacuates old regions. Single mode has only global and full.
enum class CycleKind { Young, Mixed, Old, Global, Full };
constexpr auto names_of(CycleKind /*tag*/) {
  return enum_names("young", "mixed", "old", "global", "full");
}

struct GenerationSnapshot {
  RegionCount capacity;
  /// Regions in use; never more than `capacity`.
  RegionCount regions;
  /// Empty regions that this generation may take.
  RegionCount free_regions;
  /// Bytes handed out, garbage and unused buffer space included.
  Bytes used;
  /// `free_regions`, and the tails that can be reused: all of them under `--free-set partitions`,
  /// and otherwise only that of the region which copies into old are filling.
  Bytes available;
};

struct HeapSnapshot {
  Bytes capacity() const { return region_size * (young.capacity + old.capacity); }

  RegionSize region_size;
  GenerationSnapshot young;
  GenerationSnapshot old;
  /// What mutators can still allocate: young's space less the evacuation reserve.
  Bytes mutator_available;
  /// Bytes handed to mutators since the heap was made.
  Bytes allocated;
  // The rest is filled in only at the end of a cycle.
  /// Of adjacent empty regions.
  RegionCount largest_free_run;
  /// From old's lowest region to its highest.
  RegionCount old_span;
  /// Old regions whose tail has room for a LAB.
  RegionCount old_partly_used;
};

/// A marked region or humongous object.
struct RegionSnapshot {
  Bytes garbage() const { return used.minus_or_zero(live); }
  bool operator==(const RegionSnapshot&) const = default;

  RegionId id{};
  Generation generation = Generation::Young;
  /// For a humongous object, both are its whole size. It can be promoted but never collected.
  Bytes used;
  Bytes live;
  Age age;
  bool humongous = false;
  /// A humongous array without references.
  bool plain_data = false;
  /// It has received objects since its marking began, and they all count as live. Only
  /// `--free-set partitions` offers such regions.
  bool grew = false;
};

struct Cohort {
  Cohort& operator+=(const Cohort& other) {
    words += other.words;
    objects += other.objects;
    return *this;
  }

  Words words;
  std::uint64_t objects = 0;
};

/// Young objects by effective age. Indexing gives their words.
struct Census {
  Cohort& at(Age age) { return cohorts[age.count()]; }
  const Cohort& at(Age age) const { return cohorts[age.count()]; }
  Words& operator[](Age age) { return at(age).words; }
  Words operator[](Age age) const { return at(age).words; }
  /// All of that age or more.
  Cohort from(Age first) const {
    Cohort total;
    for (Age age = first; age <= kOldestAge; age += Age(1)) total += at(age);
    return total;
  }

  std::array<Cohort, kOldestAge.count() + 1> cohorts{};
};

enum class OldState { Idle, Marking, Evacuating };

/// Work that is waiting for the old generation.
struct OldBacklog {
  OldState state = OldState::Idle;
  RegionCount mixed_candidates;
  Bytes candidates_live;
  /// From the latest evacuation plan.
  Bytes promotion_potential;
};

enum class RegionKind { Free, Regular, HumongousStart, HumongousRest };

/// One region at an arbitrary moment, for display.
struct RegionSample {
  RegionKind kind = RegionKind::Free;
  Generation generation = Generation::Young;
  bool in_collection_set = false;
  Age age;
  Bytes used;
  /// At the latest mark.
  Bytes live;
  /// How `used` was handed out; the rest went to single objects.
  Bytes tlabs;
  Bytes gclabs;
  Bytes plabs;
};

}  // namespace evaclab
