#pragma once

#include <cstddef>
#include <optional>
#include <span>

namespace evaclab {

/// The share of this memory that transparent huge pages back; absent if the system does not say.
std::optional<double> huge_page_share(std::span<const std::byte> memory);

}  // namespace evaclab
