#pragma once

#include <string>

#include "harness/config/invocation.hpp"
#include "harness/config/pasted/pasted_words.hpp"

// Flags pasted from other programs become ordinary choices, after the long options, which win.

namespace evaclab {

/// They stay as they are until a `Config` knows what they mean.
void adopt_jvm_flags(const PastedWords& pasted, Choices& choices);

/// There must be some.
void adopt_extremem_flags(const Arguments& flags, Invocation& invocation, Refusals& refusals);

// In `--vary`, a JVM flag goes by its name: ShenandoahEvacWaste, ShenandoahPacing or Xmx.

/// Goes by the look of the name alone.
bool names_jvm_flag(const std::string& name);

/// The option that a flag sets. Any other name comes back as it is.
std::string option_behind(const std::string& name);

/// Forgets the choices that varying the flag replaces.
void drop_jvm_flag(const std::string& name, Choices& choices);

/// Forgets those that mean nothing to our own heap. They may hold secrets.
void drop_flags_without_meaning(Choices& choices);

/// Gives one arm its value.
void vary_jvm_flag(const std::string& name, const std::string& value, Choices& choices);

}  // namespace evaclab
