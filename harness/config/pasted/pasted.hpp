#pragma once

#include <string>

#include "harness/config/invocation.hpp"
#include "harness/config/pasted/pasted_words.hpp"
#include "harness/model/named.hpp"

// Flags pasted from other programs become ordinary choices, after the long options, which win.

namespace evaclab {

/// Returns the notes that say what was passed over.
Arguments adopt_jvm_flags(const PastedWords& pasted, Choices& choices, Refusals& refusals);

/// For a run on a JVM, which gets them unchanged. Returns notes too.
Arguments pass_jvm_flags_on(const PastedWords& pasted, Choices& choices);

/// There must be some.
void adopt_extremem_flags(const Arguments& flags, Invocation& invocation, Refusals& refusals);

bool is_pasted_jvm_flag(const Choice& choice);

// In `--vary`, a JVM flag goes by its name: ShenandoahEvacWaste, ShenandoahPacing or Xmx.

/// Goes by the look of the name alone.
bool names_jvm_flag(const std::string& name);

/// The option that a flag sets. Any other name comes back as it is.
std::string option_behind(const std::string& name);

/// Forgets the choices that varying the flag replaces.
void drop_jvm_flag(const std::string& name, Choices& choices);

/// Gives one arm its values. Throws `UsageError`, also for a flag that would change nothing.
void vary_jvm_flags(const Named<std::string>& values, Choices& choices);

}  // namespace evaclab
