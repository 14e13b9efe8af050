#include "harness/engines/jvm_engine.hpp"

#include <fmt/core.h>
#include <sys/prctl.h>

#include <cstring>
#include <fstream>

#include "harness/config/overwriting.hpp"
#include "harness/engines/gc_log/gc_log.hpp"
#include "harness/engines/jvm/jvm_watch.hpp"
#include "harness/engines/measure/measurements.hpp"
#include "harness/support/digest.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"
#include "harness/support/host.hpp"
#include "harness/support/interruption.hpp"
#include "harness/support/strings.hpp"

namespace evaclab {
namespace java {
namespace {

/// The statuses of mutators/java/driver/Twin.java.
enum class TwinStatus { Refused = 2, OutOfMemory = 3, Corrupt = 4 };

struct Fate {
  Outcome outcome = Outcome::Ok;
  std::optional<std::string> message;
};

Fate failure(const Observation& seen) {
  const Departure& departure = seen.departure;
  const std::string how = departure.status
                              ? fmt::format("java ended with status {}.", *departure.status)
                              : fmt::format("java died of signal {} ({}).", departure.signal,
                                            strsignal(departure.signal));
  return {Outcome::Crash, std::string(trimmed(how + "\n" + seen.transcript.ending()))};
}

/// Throws `UsageError` if the JVM or the twin would not make the run.
Fate fate_of(const Observation& seen, const Settings& settings) {
  const Transcript& transcript = seen.transcript;
  const auto twin_says = [&](TwinStatus status) {
    return !settings.runs_own_program() && seen.departure.status == static_cast<int>(status);
  };
  // A scheduler may have signalled the JVM too.
  if (interruption()) return {Outcome::Interrupted};
  if (seen.stopped == StopReason::Hung) {
    return {Outcome::Hang, fmt::format("The twin made no progress for {} (--watchdog).\n{}",
                                       format_seconds(settings.watchdog), transcript.ending())};
  }
  if (const auto& line = transcript.fatal_out_of_memory()) return {Outcome::OutOfMemory, line};
  if (seen.departure.status == 0 || seen.stopped) return {};

  if (transcript.heap_too_small()) return {Outcome::OutOfMemory, transcript.ending()};
  if (transcript.refused()) throw UsageError("the JVM refuses its flags, as it says above");
  if (twin_says(TwinStatus::Refused))
    throw UsageError("the twin refuses this load, as it says above");
  if (twin_says(TwinStatus::Corrupt)) return {Outcome::Corrupt, transcript.ending()};
  if (const auto& line = transcript.any_out_of_memory()) return {Outcome::OutOfMemory, line};
  return failure(seen);
}

/// For a run that ended well.
void require_window(const Observation& seen, const Settings& settings) {
  if (!seen.origin) throw UsageError("java wrote no GC log, so nothing was measured");
  if (!settings.runs_own_program() && !seen.twin.checksum) {
    throw UsageError("java ended without running the twin; is one of its flags a command?");
  }
  if (seen.window_start) return;
  throw UsageError(fmt::format("the program ended after {}, within --warmup {}",
                               format_seconds(seen.departure.time - *seen.origin),
                               spell(*settings.warmup)));
}

void add_requests(const TwinReport& twin, const Config& config, const RunListeners& listeners,
                  RunResult& result) {
  const RequestLog::Totals requests{
      twin.served.count(), twin.missed.count(), {twin.served, twin.followed_up}};
  Histogram latency = twin.served;
  latency.add(twin.missed);
  result.metrics.set(metric::kOpsMissed, requests.missed);
  // The JVM's own count is exact, and needs no cycle.
  result.metrics.set(metric::kAllocated, twin.allocated);
  add_request_metrics(requests, latency, result.metrics);
  describe_latency(requests, latency, config.workload().operations, result);
  for (const auto& listener : listeners) listener->on_twin_latency(latency);
}

RunResult measured(const Observation& seen, const Config& config, const ScratchFile& log,
                   const RunListeners& listeners) {
  const LogWindow window{*seen.window_start - *seen.origin, *seen.window_end - *seen.window_start,
                         seen.departure.time - *seen.origin};
  RunResult result =
      result_from_gc_log({log.path()}, window, listeners, config->json || config->html);
  result.log->extent.files.clear();
  result.metrics.set(metric::kGcCpu, seen.gc_cpu);
  result.metrics.set(metric::kPeakRss, seen.departure.peak_rss);
  if (seen.twin.load_start) {
    result.stages = {*seen.twin.load_start - *seen.origin, *config->warmup, *window.duration};
  }
  if (seen.twin.allocated) add_requests(seen.twin, config, listeners, result);
  if (seen.twin.checksum) result.checksum = hexadecimal(*seen.twin.checksum);
  return result;
}

void copy_log(const ScratchFile& log, const std::string& path) {
  WholeFile copy(path);
  copy.write(kKeptLogHeading);
  std::ifstream lines(log.path());
  for (std::string line; std::getline(lines, line);) copy.write(with_usual_decorators(line) + "\n");
  copy.commit();
}

class JvmEngine final : public Engine {
 public:
  EngineKind kind() const override { return EngineKind::Jvm; }
  bool is_exact() const override { return false; }
  void check(std::span<const Config> arms) const override { check_flags(arms); }

  std::string build(const Config& config) const override {
    const JavaCommand command(config);
    return first_digest_of(code_of(command)) + " " + command.facts().version;
  }

  bool was_rebuilt(const Config& config) const override {
    return any_has_changed(code_of(JavaCommand(config)));
  }

  ExitStatus run(const Config& config, Audience& audience) const override {
    const JavaCommand command(config);
    RunResult result = blank_result(config);
    const RunListeners listeners = audience.listeners();
    // The twin inherits this, as our own threads do.
    if (!config->runs_own_program()) prctl(PR_SET_TIMERSLACK, 1000UL);
    catch_interruptions();
    ScratchFile log;
    const Observation seen = watch_jvm(config, command, log);

    bool all_written = !config->gc_log || try_output([&] { copy_log(log, *config->gc_log); });
    const Fate fate = fate_of(seen, *config);
    if (fate.outcome == Outcome::Ok) require_window(seen, *config);
    if (seen.origin && seen.window_end > seen.window_start) {
      RunResult logged;
      // One output that fails must not cost the run.
      if (!try_output([&] { logged = measured(seen, config, log, listeners); })) {
        all_written = false;
        logged = measured(seen, config, log, {});
      }
      logged.machine = result.machine;
      result.metrics = logged.metrics;
      static_cast<RunDetail&>(result) = std::move(logged);
    }
    result.java_command = command.words({});
    result.outcome = fate.outcome;
    result.message = fate.message;
    judge_limits(result, config->limits);
    for (const auto& listener : listeners) {
      all_written = try_output([&] { listener->on_result(result); }) && all_written;
    }
    return audience.conclude(result, all_written);
  }

 private:
  static std::vector<std::filesystem::path> code_of(const JavaCommand& command) {
    std::vector<std::filesystem::path> files = command.jars();
    files.emplace_back(program_path());
    return files;
  }
};

}  // namespace
}  // namespace java

const Engine& jvm_engine() {
  static const java::JvmEngine engine;
  return engine;
}

}  // namespace evaclab
