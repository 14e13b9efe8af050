#pragma once

// All that a plugin needs, but for containers. docs/extending.md shows its use.

#include <vector>

#include "evaclab_header_digest.hpp"
#include "heap/api/global.hpp"
#include "heap/api/heap.hpp"
#include "heap/api/mutator.hpp"
#include "heap/api/parked.hpp"
#include "heap/base/random.hpp"
#include "mutators/workload.hpp"
#include "policies/measures.hpp"
#include "policies/registry.hpp"
#include "policies/wrapper.hpp"

#ifdef EVACLAB_SIMULATED
#define EVACLAB_ABI_PLATFORM " simulated"
#else
#define EVACLAB_ABI_PLATFORM " real"
#endif

#ifdef EVACLAB_CHECKED
#define EVACLAB_ABI_CHECKS " checked"
#else
#define EVACLAB_ABI_CHECKS ""
#endif

#if _GLIBCXX_USE_CXX11_ABI && !defined(_GLIBCXX_DEBUG)
#define EVACLAB_ABI_LIBRARY ""
#else
#define EVACLAB_ABI_LIBRARY " other-standard-library"
#endif

namespace evaclab {

/// Barriers are inlined into a plugin, so it fits only a program made from the very same headers.
inline constexpr const char* kPluginAbi =
    EVACLAB_HEADER_DIGEST EVACLAB_ABI_PLATFORM EVACLAB_ABI_CHECKS EVACLAB_ABI_LIBRARY;

}  // namespace evaclab

extern "C" {

// A plugin defines either of these two functions, or both.

/// Appends the plugin's workloads.
[[gnu::visibility("default")]] void evaclab_add_workloads(
    std::vector<evaclab::WorkloadType>& workloads);

/// Adds its policies to the built-in ones and those of earlier plugins.
[[gnu::visibility("default")]] void evaclab_add_policies(evaclab::PolicyRegistry& policies);

/// The loader calls nothing else until this has given the answer that it expects.
[[gnu::visibility("default"), gnu::used]] inline const char* evaclab_plugin_abi() {
  return evaclab::kPluginAbi;
}
}
