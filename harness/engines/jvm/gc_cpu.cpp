#include "harness/engines/jvm/gc_cpu.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "harness/support/java_arguments.hpp"

namespace evaclab::java {
namespace {

/// As the kernel has them, cut to 15 characters. The VM thread does all of Serial's work, and part
/// of every other collector's pauses.
constexpr std::string_view kCollectorThreads =
    "VM?Thread GC?Thread#* G1?* Shenandoah?GC* Shenandoah?Cont* Shenandoah?Regu* Shenandoah?Unco* "
    "Safepoint?Clean* [XZ]Worker* [XZ]Driver* [XZ]Director [XZ]Stat [XZ]Unmapper "
    "[XZ]Uncommitter* RuntimeWorker#* StringDedup* StrDedup";
/// A program may have thousands of threads, and is then listed less often than it is read.
constexpr std::size_t kThreadsListedPerUpdate = 100;
/// A new thread bears its parent's name until it has run.
constexpr unsigned kLooksAtAName = 20;

std::optional<Duration> cpu_time_of(const std::string& thread) {
  if (Duration::rep exact = 0; std::ifstream(thread + "/schedstat") >> exact && exact > 0) {
    return Duration(exact);
  }
  // Not every kernel keeps that file.
  std::string stat;
  if (!std::getline(std::ifstream(thread + "/stat"), stat)) return std::nullopt;
  std::istringstream fields(stat.substr(stat.rfind(')') + 1));
  constexpr int kFieldsBeforeTimes = 11;
  for (int field = 0; field < kFieldsBeforeTimes; ++field) fields >> stat;
  Duration::rep user = 0;
  Duration::rep system = 0;
  fields >> user >> system;
  return Duration(std::chrono::seconds(1)) / sysconf(_SC_CLK_TCK) * (user + system);
}

}  // namespace

GcCpuMeter::GcCpuMeter(pid_t process) : folder_(fmt::format("/proc/{}/task", process)) {}

void GcCpuMeter::update() {
  if (updates_++ % (1 + times_passed_over_.size() / kThreadsListedPerUpdate) == 0) find_threads();
  for (auto& [thread, time] : collectors_)
    time = std::max(time, cpu_time_of(thread).value_or(time));
}

std::optional<Duration> GcCpuMeter::total() const {
  if (collectors_.empty()) return std::nullopt;
  Duration sum{};
  for (const auto& [thread, time] : collectors_) sum += time;
  return sum;
}

void GcCpuMeter::find_threads() {
  std::map<std::string, unsigned> others;
  std::error_code gone;
  for (std::filesystem::directory_iterator entry(folder_, gone), end; entry != end;
       entry.increment(gone)) {
    const std::string thread = entry->path();
    if (collectors_.contains(thread)) continue;
    const unsigned looks = times_passed_over_[thread];
    std::string name;
    if (looks < kLooksAtAName) std::getline(std::ifstream(thread + "/comm"), name);
    if (!name.empty() && matches_any(name, kCollectorThreads)) {
      collectors_[thread];
    } else {
      others[thread] = looks + 1;
    }
  }
  times_passed_over_ = std::move(others);
}

}  // namespace evaclab::java
