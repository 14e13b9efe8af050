#include "harness/support/host.hpp"

#include <fmt/core.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "harness/support/strings.hpp"
#include "heap/platform/host_limits.hpp"

#ifndef EVACLAB_SANITIZED
#include <jemalloc/jemalloc.h>
#endif

namespace evaclab {
namespace {

/// The rest of the first line that contains `key`.
std::string text_after(const std::filesystem::path& file, std::string_view key) {
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    if (const auto at = line.find(key); at != std::string::npos)
      return line.substr(at + key.size());
  }
  return "";
}

}  // namespace

std::string_view program_version() { return EVACLAB_VERSION; }

const std::string& program_path() {
  static const std::string path = std::filesystem::read_symlink("/proc/self/exe");
  return path;
}

std::string program_name() {
  const char* const sabotage = std::getenv("EVACLAB_SABOTAGE");
  if (sabotage == nullptr || !program_path().ends_with("-sabotaged")) return "evaclab";
  return shell_line({"env", std::string("EVACLAB_SABOTAGE=") + sabotage, program_path()});
}

unsigned host_cores() { return platform::usable_cores(); }

Bytes host_memory() {
  const Bytes memory(static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)));
  return std::min(memory, platform::cgroup_limits().memory.value_or(memory));
}

std::string host_cpu() { return text_after("/proc/cpuinfo", "model name\t: "); }

std::string host_system() {
  utsname system{};
  uname(&system);
  return fmt::format("{} {} {}", system.sysname, system.release, system.machine);
}

std::optional<Bytes> native_memory() {
#ifndef EVACLAB_SANITIZED
  // The statistics are a snapshot, which writing the epoch renews.
  std::uint64_t epoch = 1;
  mallctl("epoch", nullptr, nullptr, &epoch, sizeof epoch);
  std::size_t allocated = 0;
  std::size_t size = sizeof allocated;
  if (mallctl("stats.allocated", &allocated, &size, nullptr, 0) == 0) return Bytes(allocated);
#endif
  return std::nullopt;
}

Bytes peak_resident_memory() {
  // `getrusage` would give the launcher's peak if that was higher, as it survives `exec`.
  return 1_KiB * std::stoull(text_after("/proc/self/status", "VmHWM:"));
}

}  // namespace evaclab
