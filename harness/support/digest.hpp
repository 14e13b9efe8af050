#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

namespace evaclab {

/// As results give every digest and checksum.
std::string hexadecimal(std::uint64_t digest);

/// A digest of the files, each as it was when this process first asked about it. Throws
/// `UsageError` for one that cannot be read.
std::string first_digest_of(std::span<const std::filesystem::path> files);

/// Whether one of them is no longer as it was then.
bool any_has_changed(std::span<const std::filesystem::path> files);

}  // namespace evaclab
