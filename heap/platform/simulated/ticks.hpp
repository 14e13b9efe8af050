#pragma once

#include <chrono>
#include <cstdint>

namespace evaclab::platform {

/// Simulated time. Picoseconds keep the cheapest costs whole numbers, and last for 106 days.
using Ticks = std::chrono::duration<std::int64_t, std::pico>;

/// Later than any run ends, with room left to add to it.
inline constexpr Ticks kNever = std::chrono::days(100);

}  // namespace evaclab::platform
