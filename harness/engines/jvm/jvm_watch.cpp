#include "harness/engines/jvm/jvm_watch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cinttypes>
#include <csignal>
#include <cstdio>

#include "harness/model/metrics.hpp"
#include "harness/support/interruption.hpp"

namespace evaclab::java {
namespace {

using namespace std::chrono_literals;

constexpr Duration kWatchPeriod = 10ms;
/// GC CPU is read again after this part of the window so far, which bounds what an exit can hide.
constexpr int kReadingsPerWindow = 200;
/// For shutdown hooks, before SIGKILL.
constexpr Duration kShutdownGrace = 5s;
constexpr Duration kThreadDumpTime = 1s;
/// For the first line of the log, from which the window counts.
constexpr Duration kStartGrace = 5s;
/// If looks are further apart, evaclab was suspended, and the JVM may have been too.
constexpr Duration kLongestGap = 250ms;

/// G1 tells what it marked only in a line for each region, which adds milliseconds to two pauses.
bool wants_liveness(const Settings& settings, const Arguments& words) {
  return settings.metric == metric::kLive ||
         std::ranges::count(settings.limits, metric::kLive, &Limit::metric) > 0 ||
         std::ranges::any_of(
             words, [](const std::string& word) { return matches_any(word, "-Xlog:*liveness*"); });
}

/// The three decorators in the middle tie the log to our clock, and name the JVM's process even if
/// a script stands before it.
std::string log_flag(const ScratchFile& log, bool with_liveness) {
  return fmt::format(
      "-Xlog:gc*,gc+age=debug,safepoint{}:file={}:uptime,timenanos,uptimenanos,pid,level,tags:"
      "filecount=0",
      with_liveness ? ",gc+liveness=trace" : "", log.path());
}

std::string in_twin_units(const Value& value) {
  if (const auto* size = std::get_if<Bytes>(&value)) return std::to_string(size->count());
  if (const auto* time = std::get_if<Duration>(&value)) return std::to_string(time->count());
  return spell(value);
}

Arguments twin_arguments(const Config& config, const ScratchFile& report) {
  Arguments words;
  const auto add = [&](const std::string& name, const Value& value) {
    words.push_back(name + "=" + in_twin_units(value));
  };
  add("report", report.path());
  add("workload", config->workload);
  add("threads", std::uint64_t{config->threads});
  add("seed", config->seed);
  add("rate", config.scheduled_rate());
  add("loop", std::string(config->rate > 0 ? "open" : "closed"));
  add("warmup", config->warmup.value());
  if (config->ops) add("ops", *config->ops);
  if (config->duration) add("duration", *config->duration);
  for (const auto& [name, entry] : config->parameters.entries) add(name, entry.value);
  return words;
}

class Watch {
 public:
  Watch(const Config& config, const JavaCommand& command, ScratchFile& log)
      : settings_(*config),
        is_twin_(!config->runs_own_program()),
        log_(log),
        process_(words(config, command), {}, [this](std::string_view output) {
          seen_.transcript.add(output);
          std::fwrite(output.data(), 1, output.size(), stderr);
        }) {}

  Observation run() {
    std::optional<Departure> departure;
    while (!(departure = process_.wait_until(next_look()))) look(Clock::now());
    seen_.departure = *departure;
    seen_.transcript.end();
    read_files(departure->time);
    if (opening() <= departure->time) open_window();
    close_window(departure->time);
    return std::move(seen_);
  }

 private:
  Arguments words(const Config& config, const JavaCommand& command) const {
    Arguments all = command.words({log_flag(log_, wants_liveness(*config, command.words({})))});
    if (is_twin_) std::ranges::move(twin_arguments(config, report_), std::back_inserter(all));
    return all;
  }

  Clock::time_point opening() const {
    const std::optional<Clock::time_point> start = is_twin_ ? seen_.twin.load_start : seen_.origin;
    return start ? *start + settings_.warmup.value() : Clock::time_point::max();
  }

  /// A twin ends its own window.
  Clock::time_point closing() const {
    if (is_twin_ || !settings_.duration) return seen_.twin.end.value_or(Clock::time_point::max());
    return seen_.origin.value_or(started_ + kStartGrace) + settings_.warmup.value() +
           *settings_.duration;
  }

  Clock::time_point next_look() const {
    const Clock::time_point usual = Clock::now() + kWatchPeriod;
    if (seen_.window_end || seen_.stopped) return usual;
    return std::min(usual, seen_.window_start ? closing() : opening());
  }

  void look(Clock::time_point now) {
    if (const Duration gap = now - std::exchange(latest_look_, now); gap > kLongestGap) {
      latest_progress_ += gap;
      last_chance_ += gap;
    }
    read_files(now);
    if (now >= opening()) open_window();
    if (meter_ && seen_.window_start && now >= next_reading_) {
      meter_->update();
      next_reading_ = now + (now - *seen_.window_start) / kReadingsPerWindow;
    }
    if (now >= closing()) close_window(now);

    if (seen_.stopped) {
      if (now >= last_chance_) process_.signal(SIGKILL);
    } else if (interruption()) {
      stop(StopReason::Interrupted, now);
    } else if (!is_twin_ && now >= closing()) {
      stop(StopReason::WindowOver, now);
    } else if (is_twin_ && now - latest_progress_ > settings_.watchdog) {
      stop(StopReason::Hung, now);
    }
  }

  void read_files(Clock::time_point now) {
    if (!seen_.origin) read_first_log_line();
    while (const std::optional<std::string> line = report_.next_line()) {
      seen_.twin.read(*line);
      latest_progress_ = now;
    }
    // Set-up and the audit serve no requests; while they see cycles, they are getting somewhere.
    const bool loading = seen_.twin.load_start && !seen_.twin.end;
    if (!loading && std::exchange(log_size_, log_.size()) != log_.size()) latest_progress_ = now;
  }

  void read_first_log_line() {
    const std::string line = log_.next_line().value_or("");
    std::int64_t clock = 0;
    std::int64_t uptime = 0;
    pid_t process = 0;
    if (std::sscanf(line.c_str(), "[%*[^]]][%" SCNd64 "ns][%" SCNd64 "ns][%d]", &clock, &uptime,
                    &process) != 3) {
      return;
    }
    seen_.origin = Clock::time_point(Duration(clock - uptime));
    meter_.emplace(process);
  }

  std::optional<Duration> gc_cpu_so_far() {
    if (!meter_) return std::nullopt;
    meter_->update();
    return meter_->total();
  }

  void open_window() {
    if (seen_.window_start) return;
    seen_.window_start = opening();
    gc_cpu_before_ = opening() == seen_.origin ? Duration() : gc_cpu_so_far();
  }

  void close_window(Clock::time_point now) {
    if (!seen_.window_start || seen_.window_end) return;
    seen_.window_end = std::max(std::min(now, closing()), *seen_.window_start);
    const std::optional<Duration> total = gc_cpu_so_far();
    if (total && gc_cpu_before_) seen_.gc_cpu = *total - *gc_cpu_before_;
    meter_.reset();
  }

  void stop(StopReason reason, Clock::time_point now) {
    const bool hung = reason == StopReason::Hung;
    if (!is_twin_ || hung) close_window(now);
    seen_.stopped = reason;
    process_.signal(hung ? SIGQUIT : SIGTERM);
    last_chance_ = now + (hung ? kThreadDumpTime : kShutdownGrace);
  }

  const Settings& settings_;
  bool is_twin_;
  ScratchFile& log_;
  ScratchFile report_;
  Observation seen_;
  Clock::time_point started_ = Clock::now();
  KeptProcess process_;

  std::optional<GcCpuMeter> meter_;
  std::optional<Duration> gc_cpu_before_;
  Clock::time_point next_reading_;
  Clock::time_point latest_look_ = started_;
  Clock::time_point latest_progress_ = started_;
  std::size_t log_size_ = 0;
  Clock::time_point last_chance_;
};

}  // namespace

Observation watch_jvm(const Config& config, const JavaCommand& command, ScratchFile& log) {
  return Watch(config, command, log).run();
}

std::string with_usual_decorators(const std::string& line) {
  const std::size_t first = line.find(']');
  std::size_t last = first;
  for (int skipped = 0; skipped < 3 && last != std::string::npos; ++skipped) {
    last = line.find(']', last + 1);
  }
  return last == std::string::npos ? line : line.substr(0, first) + line.substr(last);
}

}  // namespace evaclab::java
