#include "heap/platform/host_limits.hpp"

#include <sched.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <iterator>
#include <sstream>
#include <vector>

namespace evaclab::platform {
namespace {

using Path = std::filesystem::path;

bool lists(const std::string& commas, const std::string& name) {
  return ("," + commas + ",").find("," + name + ",") != std::string::npos;
}

/// From lines such as `4:cpu,cpuacct:/jobs/7`. Version 2 has an empty controller.
std::optional<Path> own_group(const Path& root, const std::string& controller) {
  std::ifstream lines(root / "proc/self/cgroup");
  std::string number;
  std::string controllers;
  for (std::string group; std::getline(lines, number, ':') &&
                          std::getline(lines, controllers, ':') && std::getline(lines, group);) {
    if (lists(controllers, controller)) return group;
  }
  return std::nullopt;
}

/// The folders of this process's group and of each visible one above it.
std::vector<Path> group_folders(const Path& root, const std::string& controller) {
  std::vector<Path> folders;
  const std::optional<Path> group = own_group(root, controller);
  std::ifstream mounts(root / "proc/self/mountinfo");
  for (std::string line; group && std::getline(mounts, line);) {
    // ID PARENT DEVICE TOP-GROUP MOUNT-POINT ... - TYPE SOURCE OPTIONS
    std::istringstream text(line);
    const std::vector<std::string> words(std::istream_iterator<std::string>(text), {});
    const bool wanted = controller.empty() ? line.find(" - cgroup2 ") != std::string::npos
                                           : line.find(" - cgroup ") != std::string::npos &&
                                                 lists(words.back(), controller);
    if (!wanted || words.size() < 5) continue;
    const Path below = group->lexically_relative(words[3]);
    if (below.empty() || *below.begin() == "..") continue;
    folders.push_back(root / Path(words[4]).relative_path());
    for (const Path& name : below) folders.push_back(folders.back() / name);
  }
  return folders;
}

template <class Limit>
void tighten(std::optional<Limit>& limit, Limit other) {
  limit = std::min(limit.value_or(other), other);
}

}  // namespace

CgroupLimits cgroup_limits(const Path& root) {
  CgroupLimits limits;
  // No limit is spelled `max` or -1.
  const auto read_quota = [&](std::istream& quotas, std::istream& periods) {
    std::int64_t quota = 0;
    std::int64_t period = 0;
    if (quotas >> quota && periods >> period && quota > 0 && period > 0) {
      tighten(limits.cores, static_cast<unsigned>((quota + period - 1) / period));
    }
  };
  const auto read_memory = [&](const Path& file) {
    if (std::uint64_t bytes = 0; std::ifstream(file) >> bytes) tighten(limits.memory, Bytes(bytes));
  };

  for (const Path& folder : group_folders(root, "")) {
    std::ifstream both(folder / "cpu.max");
    read_quota(both, both);
    read_memory(folder / "memory.max");
  }
  for (const Path& folder : group_folders(root, "cpu")) {
    std::ifstream quota(folder / "cpu.cfs_quota_us");
    std::ifstream period(folder / "cpu.cfs_period_us");
    read_quota(quota, period);
  }
  for (const Path& folder : group_folders(root, "memory")) {
    read_memory(folder / "memory.limit_in_bytes");
  }
  return limits;
}

unsigned usable_cores() {
  static const std::optional<unsigned> quota = cgroup_limits().cores;
  // One set has room for 1024 cores, and the call fails on a machine with more.
  std::array<cpu_set_t, 8> allowed{};
  sched_getaffinity(0, sizeof allowed, allowed.data());
  const auto cores = static_cast<unsigned>(CPU_COUNT_S(sizeof allowed, allowed.data()));
  return std::max(std::min(cores, quota.value_or(cores)), 1U);
}

}  // namespace evaclab::platform
