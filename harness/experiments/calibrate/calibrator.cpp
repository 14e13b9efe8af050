#include "harness/experiments/calibrate/calibrator.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <functional>

#include "harness/config/costs.hpp"
#include "harness/config/jvm_choices.hpp"
#include "harness/config/preflight.hpp"
#include "harness/engines/engine.hpp"
#include "harness/experiments/calibrate/cache_size.hpp"
#include "harness/experiments/calibrate/timings.hpp"
#include "harness/experiments/store/result_folder.hpp"
#include "harness/experiments/store/runner.hpp"
#include "harness/support/digest.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"
#include "harness/support/host.hpp"
#include "harness/support/interruption.hpp"
#include "harness/support/progress.hpp"
#include "harness/support/strings.hpp"

namespace evaclab {
namespace {

/// What a cycle finds to do depends a little on the prices, so they are fitted again if there is
/// time.
constexpr unsigned kFitRounds = 2;
constexpr std::size_t kProbesPerCacheSample = 6;
constexpr Duration kCalibrationTime = std::chrono::seconds(170);
/// The work of a request is known long before a JVM would have compiled it.
constexpr Duration kMutatorSimulation = std::chrono::milliseconds(100);

class Calibrator {
 public:
  explicit Calibrator(const Choices& chosen)
      : chosen_(chosen.without(&Settings::out)),
        on_jvm_(runs_on_jvm(chosen)),
        preset_(on_jvm_ ? Preset::Jdk25 : Preset::Genshen),
        subjects_(subjects()),
        folder_(chosen.chosen().out),
        prior_(cost_table(default_costs(preset_))) {}

  std::optional<Calibration> run() {
    prior_.cache_size = measure_all();
    CostTable table = prior_;
    std::vector<Timing> timings;
    Duration round_time{};
    for (unsigned round = 0; round < kFitRounds && !interruption(); ++round) {
      const Duration start = progress_.elapsed();
      if (round > 0 && start + round_time > kCalibrationTime) break;
      timings = simulate(table);
      table = fit_costs(timings, prior_);
      round_time = progress_.elapsed() - start;
    }
    if (interruption()) return std::nullopt;
    return Calibration{heading() + cost_file(table), errors_of(timings, table)};
  }

 private:
  struct Subject {
    Probe probe;
    Config config;
    RunResult real;
  };

  Choices on_our_heap(const Probe& probe) const {
    Choices choices = probe.choices.with(&PolicySettings::preset, std::string(name_of(preset_)));
    choices.overlay(chosen_.without(&Settings::java));
    return choices;
  }

  Choices on_the_jvm(const Probe& probe) const {
    // Page faults are no part of a service's steady state.
    Choices choices = probe.choices.with(&Settings::jvm_flags, std::string("-XX:+AlwaysPreTouch"));
    if (choices.chosen().policy.heuristic == Heuristic::Passive) {
      // To a JVM that is a mode.
      for (const std::string flag : {"UnlockDiagnosticVMOptions", "UseShenandoahGC"})
        choices = choices.with(&Settings::jvm_flags, "-XX:+" + flag);
      choices = choices.with(&Settings::jvm_flags, std::string("-XX:ShenandoahGCMode=passive"))
                    .without(&PolicySettings::heuristic)
                    .without(&Settings::mode);
    }
    choices.overlay(chosen_);
    return choices;
  }

  std::vector<Subject> subjects() const {
    if (host_cores() < 2) throw UsageError("calibrate needs two cores");
    if (!on_jvm_ && chosen_.has(&Settings::jvm_flags))
      throw UsageError("calibrate has no use for a JVM's flags without --java");
    std::vector<Subject> all;
    std::vector<std::string> left_out;
    std::string why;
    for (const Probe& probe : calibration_probes()) {
      // Refuses a flag that the simulator could not follow.
      const Config ours(on_our_heap(probe));
      const Config config = on_jvm_ ? Config(on_the_jvm(probe)) : ours;
      try {
        check_memory(config);
        engine_for(*config).check({&config, 1});
        all.push_back({probe, config, {}});
      } catch (const UsageError& error) {
        left_out.push_back(probe.name);
        why = error.what();
      }
    }
    if (all.empty()) throw UsageError(why);
    if (!left_out.empty())
      warn(fmt::format("left out the probes {}: {}", joined(left_out, ", "), why));
    return all;
  }

  /// Returns the cache size. Neighbours on a host take more or less of it, so that is the least
  /// that it was between the probes.
  Bytes measure_all() {
    const std::string file = folder_.file("cache-size.txt");
    const bool is_known = std::filesystem::exists(file);
    Bytes cache = Bytes(~0UL);
    for (std::size_t index = 0; index < subjects_.size() && !interruption(); ++index) {
      if (!is_known && index % kProbesPerCacheSample == 0)
        cache = std::min(cache, measure_cache_size());
      measure(subjects_[index]);
    }
    if (interruption()) return cache;
    if (!is_known) write_whole_file(file, spell(cache));
    return blaming(file, [&] {
      return std::get<Bytes>(Domain::size(4_KiB, 64_MiB).parse(trimmed(read_file(file))));
    });
  }

  static void require_sound(const Probe& probe, const RunResult& result) {
    if (result.outcome == Outcome::Ok) return;
    throw UsageError(fmt::format("the probe {} ended as {}: {}\n{}", probe.name,
                                 name_of(result.outcome), result.message.value_or(""),
                                 result.command));
  }

  void measure(Subject& subject) {
    const std::uint64_t digest = std::hash<std::string>()(subject.config.command());
    const std::string file =
        folder_.file(fmt::format("{}-{}.json", subject.probe.name, hexadecimal(digest)));
    if (const auto kept = finished_result(file); kept && kept->outcome == Outcome::Ok) {
      subject.real = *kept;
      return;
    }
    std::filesystem::remove(file);
    Progress::show("measuring " + subject.probe.name);
    runner_.start(subject.config, file, [&subject](RunResult result) {
      require_sound(subject.probe, result);
      subject.real = std::move(result);
    });
    runner_.finish_all();
  }

  std::vector<Timing> simulate(const CostTable& prices) {
    std::vector<std::vector<Timing>> by_probe(subjects_.size());
    auto next = by_probe.begin();
    for (const Subject& subject : subjects_) {
      Choices choices = on_our_heap(subject.probe)
                            .with(&Settings::simulate, true)
                            .with(&Settings::costs, cost_words(prices));
      if (subject.probe.times_mutator) {
        choices = choices.with(&Settings::warmup, kMutatorSimulation)
                      .with(&Settings::duration, kMutatorSimulation);
      }
      const Config config(choices);
      const std::string file = folder_.file(subject.probe.name + "-simulated.json");
      std::filesystem::remove(file);
      Progress::show("simulating " + subject.probe.name);
      runner_.start(config, file,
                    [&subject, &timings = *next++,
                     table = cost_table(config->costs)](const RunResult& result) {
                      require_sound(subject.probe, result);
                      timings = timings_of(subject.probe, subject.real, result, table);
                    });
    }
    runner_.finish_all();
    std::vector<Timing> all;
    for (const auto& timings : by_probe) all.insert(all.end(), timings.begin(), timings.end());
    return all;
  }

  std::string heading() const {
    const RunResult& first = subjects_.front().real;
    const std::string subject = first.log
                                    ? "Shenandoah of JDK " + first.log->jvm.version.value_or("?")
                                    : "evaclab's own collector";
    return fmt::format(
        "# Measured by `evaclab calibrate` for {},\n# on {} of {}. Prices are in nanoseconds.\n",
        subject, counted(host_cores(), "core"), host_cpu());
  }

  /// For each probe and part, that of the timing that counts most.
  std::string errors_of(const std::vector<Timing>& timings, const CostTable& table) const {
    Table rows = {{"Probe"}};
    for (const CostPart part : all_of<CostPart>()) rows.front().emplace_back(name_of(part));
    for (const Subject& subject : subjects_) {
      EnumMap<CostPart, std::string> cells;
      EnumMap<CostPart, double> weights;
      for (const Timing& timing : timings) {
        if (timing.probe != subject.probe.name || timing.weight <= weights[timing.part]) continue;
        weights[timing.part] = timing.weight;
        cells[timing.part] =
            fmt::format("{:+.0f}%", 100 * (timing.predicted(table) / timing.seconds - 1));
      }
      rows.push_back({subject.probe.name});
      rows.back().insert(rows.back().end(), cells.values.begin(), cells.values.end());
    }
    return "The fitted times against the measured ones:\n" + columns(rows, "lr");
  }

  Progress progress_;
  Choices chosen_;
  bool on_jvm_;
  Preset preset_;
  std::vector<Subject> subjects_;
  ResultFolder folder_;
  Runner runner_;
  CostTable prior_;
};

}  // namespace

std::optional<Calibration> calibrate(const Choices& chosen) { return Calibrator(chosen).run(); }

}  // namespace evaclab
