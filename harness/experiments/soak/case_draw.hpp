#pragma once

#include "harness/config/config.hpp"
#include "heap/base/random.hpp"

namespace evaclab {

enum class CaseKind {
  /// Short, and often with faults.
  Varied,
  /// Long and undisturbed, so that drift can show.
  Steady,
  /// Steady, and with complete marks at short intervals, since only those measure the live size.
  LeakHunt,
};

/// Fills what `fixed` leaves open with random choices under which a run ought to pass. Throws
/// `UsageError` if no configuration gives every fixed choice an effect.
Config draw_case(const Choices& fixed, CaseKind kind, Random& random);

/// The regions need not fit the default heap, only the one that is drawn.
inline Config before_the_heap_is_drawn(const Choices& choices) {
  return Config(choices.without(&Settings::region_size));
}

}  // namespace evaclab
