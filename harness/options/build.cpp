#include "harness/options/build.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <filesystem>

#include "harness/options/host.hpp"
#include "harness/text/files.hpp"

namespace evaclab {

std::string build_of(const Config& config) {
  namespace fs = std::filesystem;
  const bool simulated = config.get<bool>("simulate");
  std::vector<fs::path> files = {simulated == built_for_simulation()
                                     ? fs::path("/proc/self/exe")
                                     : fs::path(program_path()).replace_filename("evaclab-sim")};
  for (fs::path plugin : config.all("plugin")) {
    files.push_back(simulated ? plugin.replace_extension(".sim.so") : plugin);
  }
  std::uint64_t digest = 0;
  for (const fs::path& file : files) {
    const std::string code = read_file(file);
    digest = XXH64(code.data(), code.size(), digest);
  }
  return fmt::format("{:016x}", digest);
}

}  // namespace evaclab
