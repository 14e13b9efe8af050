#include "harness/support/digest.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <fstream>
#include <map>

#include "harness/support/errors.hpp"
#include "harness/support/host.hpp"

namespace evaclab {
namespace {

/// Block by block, so that it adds nothing to a run's peak memory. Absent if it cannot be read.
std::optional<std::uint64_t> digest_now(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) return std::nullopt;
  std::uint64_t digest = 0;
  std::array<char, 16384> block{};
  while (file.read(block.data(), block.size()).gcount() > 0) {
    digest = XXH64(block.data(), static_cast<std::size_t>(file.gcount()), digest);
  }
  return digest;
}

std::uint64_t first_digest(const std::filesystem::path& path) {
  static std::map<std::filesystem::path, std::uint64_t> known;
  if (known.contains(path)) return known[path];
  const auto digest = digest_now(path == program_path() ? "/proc/self/exe" : path);
  if (!digest)
    throw UsageError(fmt::format("cannot read '{}': {}", path.string(), std::strerror(errno)));
  return known[path] = *digest;
}

}  // namespace

std::string hexadecimal(std::uint64_t digest) { return fmt::format("{:016x}", digest); }

std::string first_digest_of(std::span<const std::filesystem::path> files) {
  std::uint64_t all = 0;
  for (const std::filesystem::path& file : files) {
    const std::uint64_t digest = first_digest(file);
    all = XXH64(&digest, sizeof digest, all);
  }
  return hexadecimal(all);
}

bool any_has_changed(std::span<const std::filesystem::path> files) {
  return std::ranges::any_of(files, [](const std::filesystem::path& file) {
    const std::optional<std::uint64_t> digest = digest_now(file);
    return digest ? *digest != first_digest(file) : errno == ENOENT;
  });
}

}  // namespace evaclab
