#include "harness/engines/gc_log/rotation.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <set>

#include "harness/engines/gc_log/line.hpp"
#include "harness/engines/gc_log/line_source.hpp"
#include "harness/support/errors.hpp"

namespace evaclab::jvm_log {
namespace {

/// The first of each kind of stamp in a file.
struct Opening {
  std::optional<Duration> wall_time;
  std::optional<Duration> uptime;
  std::optional<CycleId> cycle;
  /// Tells apart files that begin within one cycle and have no times.
  std::optional<CycleId> last_cycle;
  std::string path;
};

Opening opening_of(const std::string& path) {
  Opening opening{.path = path};
  LineSource source(path);
  LineSplitter splitter;
  while (const auto raw = source.next()) {
    const Line line = splitter.split(*raw);
    if (!line.decorated && !line.cycle) continue;
    if (!opening.wall_time) opening.wall_time = line.wall_time();
    if (!opening.uptime) opening.uptime = line.uptime;
    if (!line.cycle) continue;
    if (!opening.cycle) opening.cycle = line.cycle;
    opening.last_cycle = line.cycle;
    if (line.cycle != opening.cycle) break;
  }
  return opening;
}

}  // namespace

std::vector<std::string> in_order_written(std::vector<std::string> paths) {
  namespace fs = std::filesystem;
  std::set<fs::path> seen;
  bool all_regular = true;
  for (const std::string& path : paths) {
    std::error_code absent;
    const fs::path real = fs::canonical(path, absent);
    if (!seen.insert(absent ? fs::path(path) : real).second) {
      throw UsageError(fmt::format("{} is given twice", path));
    }
    all_regular = all_regular && path != "-" && fs::is_regular_file(path, absent);
  }
  if (paths.size() == 1 || !all_regular) return paths;

  std::vector<Opening> openings(paths.size());
  std::ranges::transform(paths, openings.begin(), opening_of);
  std::ranges::sort(openings, {}, [](const Opening& file) {
    return std::tie(file.wall_time, file.uptime, file.cycle, file.last_cycle, file.path);
  });
  std::ranges::transform(openings, paths.begin(), &Opening::path);
  return paths;
}

}  // namespace evaclab::jvm_log
