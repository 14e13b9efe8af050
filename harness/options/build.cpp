#include "harness/options/build.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <map>

#include "harness/options/host.hpp"
#include "harness/text/errors.hpp"

namespace evaclab {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> files_of(const Config& config) {
  const bool simulated = config.get<bool>("simulate");
  std::vector<fs::path> files = {installed_program()};
  if (simulated != built_for_simulation()) {
    files.front().replace_filename(simulated ? "evaclab-sim" : "evaclab");
  }
  for (fs::path plugin : config.all("plugin")) {
    files.push_back(simulated ? plugin.replace_extension(".sim.so") : plugin);
  }
  return files;
}

/// Block by block, so that it adds nothing to a run's peak memory. Absent if it cannot be read.
std::optional<std::uint64_t> digest_of(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) return std::nullopt;
  std::uint64_t digest = 0;
  std::array<char, 16384> block{};
  while (file.read(block.data(), block.size()).gcount() > 0) {
    digest = XXH64(block.data(), static_cast<std::size_t>(file.gcount()), digest);
  }
  return digest;
}

std::uint64_t first_digest_of(const fs::path& path) {
  static std::map<fs::path, std::uint64_t> known;
  if (known.contains(path)) return known[path];
  const auto digest = digest_of(path == installed_program() ? "/proc/self/exe" : path);
  if (!digest) {
    throw UsageError(fmt::format("cannot read '{}': {}", path.string(), std::strerror(errno)));
  }
  return known[path] = *digest;
}

}  // namespace

std::string build_of(const Config& config) {
  std::uint64_t build = 0;
  for (const fs::path& file : files_of(config)) {
    const std::uint64_t digest = first_digest_of(file);
    build = XXH64(&digest, sizeof digest, build);
  }
  return fmt::format("{:016x}", build);
}

bool was_rebuilt(const Config& config) {
  return std::ranges::any_of(files_of(config), [](const fs::path& file) {
    const std::optional<std::uint64_t> digest = digest_of(file);
    return digest ? *digest != first_digest_of(file) : errno == ENOENT;
  });
}

const std::string& installed_program() {
  static const std::string path = program_path();
  return path;
}

}  // namespace evaclab
