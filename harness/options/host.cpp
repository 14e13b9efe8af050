#include "harness/options/host.hpp"

#include <fmt/core.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "harness/text/strings.hpp"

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

/// The text of `file` in this process's cgroup and in each one above it. An empty `controller`
/// means cgroup v2.
std::vector<std::istringstream> cgroup_settings(const std::string& controller, const char* file) {
  const std::filesystem::path mount = "/sys/fs/cgroup/" + controller;
  std::filesystem::path group =
      text_after("/proc/self/cgroup", controller.empty() ? "0::" : ":" + controller + ":");
  std::vector<std::istringstream> settings;
  for (;; group = group.parent_path()) {
    settings.emplace_back(text_after(mount / group.relative_path() / file, ""));
    if (!group.has_relative_path()) return settings;
  }
}

}  // namespace

std::string_view program_version() { return EVACLAB_VERSION; }

std::string program_path() { return std::filesystem::read_symlink("/proc/self/exe"); }

std::string program_name() {
  const char* const sabotage = std::getenv("EVACLAB_SABOTAGE");
  if (sabotage == nullptr || !program_path().ends_with("-sabotaged")) return "evaclab";
  return shell_line({"env", std::string("EVACLAB_SABOTAGE=") + sabotage, program_path()});
}

unsigned host_cores() {
  cpu_set_t allowed{};
  sched_getaffinity(0, sizeof allowed, &allowed);
  int cores = CPU_COUNT(&allowed);
  for (std::istringstream& setting : cgroup_settings("", "cpu.max")) {
    int quota = 0;
    int period = 0;
    if (setting >> quota >> period) cores = std::min(cores, (quota + period - 1) / period);
  }
  return static_cast<unsigned>(std::max(cores, 1));
}

Bytes host_memory() {
  Bytes memory(static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)));
  for (const auto& [controller, file] :
       {std::pair("", "memory.max"), std::pair("memory", "memory.limit_in_bytes")}) {
    for (std::istringstream& setting : cgroup_settings(controller, file)) {
      if (std::uint64_t bytes = 0; setting >> bytes) memory = std::min(memory, Bytes(bytes));
    }
  }
  return memory;
}

Json host_description() {
  utsname system{};
  uname(&system);
  return {{"cpu", text_after("/proc/cpuinfo", "model name\t: ")},
          {"cores", host_cores()},
          {"memory", host_memory().count()},
          {"system", fmt::format("{} {} {}", system.sysname, system.release, system.machine)},
          {"compiler", __VERSION__}};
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
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return 1_KiB * static_cast<std::uint64_t>(usage.ru_maxrss);
}

}  // namespace evaclab
