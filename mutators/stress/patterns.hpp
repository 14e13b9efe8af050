#pragma once

#include <cstdint>
#include <memory>

#include "heap/api/mutator.hpp"
#include "heap/base/enums.hpp"
#include "heap/base/random.hpp"
#include "mutators/workload.hpp"

namespace evaclab::stress {

enum class ItemKind { Data, References };
constexpr auto names_of(ItemKind /*tag*/) { return enum_names("data", "references"); }

inline constexpr Bytes kSmallestItem{16};

/// Arrays that carry a tag at both ends, by which they can be checked.
struct Items {
  /// Including the header.
  Bytes any_size(Random& random) const {
    return Bytes(random.between(smallest.count(), largest.count()));
  }
  /// May poll.
  Ptr<Object> make(Mutator& mutator, Bytes size, std::uint64_t tag) const;
  /// Fails unless the item is as `make` left it.
  void verify(Mutator& mutator, Ptr<Object> item, std::uint64_t tag) const;

  ItemKind kind = ItemKind::Data;
  Bytes smallest;
  Bytes largest;
};

enum class Pattern { Ring, Random, Sieve, Exhaust };
constexpr auto names_of(Pattern /*tag*/) {
  return enum_names("ring", "random", "sieve", "exhaust");
}

struct StressSettings {
  Pattern pattern = Pattern::Ring;
  Items items;
  std::uint64_t batch = 0;
  /// Both for each thread.
  std::uint64_t slots = 0;
  Bytes kept;
};

/// Keeps items in a table of its own, in the ring, random or sieve pattern.
std::unique_ptr<Client> make_table_client(Mutator& mutator, const StressSettings& settings,
                                          std::uint64_t seed);
/// In each op, and holding `turn`, fills the heap until it is out of memory and then recovers.
std::unique_ptr<Client> make_exhausting_client(Mutator& mutator, const StressSettings& settings,
                                               platform::Mutex& turn, std::uint64_t seed);

}  // namespace evaclab::stress
