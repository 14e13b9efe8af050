#pragma once

#include <string>

#include "harness/engines/jvm/probe.hpp"

namespace evaclab::java {

/// A JVM accepts the flags of every collector, and ignores most. Empty if this one has an effect,
/// as far as is known; else a reason, such as "G1 ignores it".
std::string why_ignored(const std::string& flag, const JvmFacts& facts);

}  // namespace evaclab::java
