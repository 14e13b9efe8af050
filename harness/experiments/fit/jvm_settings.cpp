#include "harness/experiments/fit/jvm_settings.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "harness/support/errors.hpp"

namespace evaclab::fit {
namespace {

constexpr long kModelledRelease = 25;

long release_of(const JvmSetup& jvm) {
  return jvm.version ? std::strtol(jvm.version->c_str(), nullptr, 10) : kModelledRelease;
}

void require_agreement(const Choices& logged, const Config& model) {
  for (const OptionRef option : std::initializer_list<OptionRef>{
           &Settings::heap, &Settings::mode, &Settings::region_size, &Settings::gc_threads}) {
    if (!logged.has(option)) continue;
    const std::string& fact = logged.last(option).text;
    const std::string chosen = spell(option->load(*model).value());
    // A JVM rounds its heap up.
    const bool is_near =
        option == &Settings::heap && std::abs(logged.chosen().heap / model->heap - 1) < 0.01;
    if (fact == chosen || is_near) continue;
    throw UsageError(fmt::format(
        "the log's {} is {}, not {}. Give fit the flags of the JVM that wrote the log, and try "
        "others on the scenario that it prints",
        option->name, fact, chosen));
  }
}

}  // namespace

Choices jvm_settings(const LogHistory& history, const Choices& chosen) {
  const JvmSetup& jvm = history.findings.jvm;
  Choices logged;
  const auto state = [&](OptionRef option, const Value& value) {
    logged.set(option, {spell(value), Source::Scenario, "the log's " + option->name});
  };
  const bool is_later = history.is_shenandoah() && release_of(jvm) > kModelledRelease;
  state(&PolicySettings::preset, std::string(name_of(is_later ? Preset::Jdk27 : Preset::Jdk25)));
  state(&Settings::simulate, true);
  state(&Settings::workload, std::string("churn"));
  const bool single = history.is_shenandoah() && jvm.generational == false;
  state(&Settings::mode, std::string(name_of(single ? Mode::Single : Mode::Generational)));
  if (jvm.max_heap) state(&Settings::heap, *jvm.max_heap);
  if (jvm.cpus) state(&Settings::cores, std::uint64_t{std::min(*jvm.cpus, 256U)});

  // What the JVM's own rules arrive at is left to them, so that it follows another heap.
  const Config usual(logged);
  if (history.is_shenandoah()) {
    if (jvm.region_size && jvm.region_size != usual->region_size.bytes())
      state(&Settings::region_size, *jvm.region_size);
    if (jvm.concurrent_workers && jvm.concurrent_workers != usual->gc_threads)
      state(&Settings::gc_threads, std::uint64_t{*jvm.concurrent_workers});
    if (jvm.parallel_workers && jvm.parallel_workers != usual->parallel_gc_threads)
      state(&Settings::parallel_gc_threads, std::uint64_t{*jvm.parallel_workers});
  }
  Choices all = logged;
  all.overlay(chosen);
  const Config model(all);
  if (!model.given(&Settings::heap)) {
    throw UsageError(
        "the log does not tell the heap's size: give -Xmx, or a log from the JVM's start with "
        "-Xlog:gc+init");
  }
  if (history.is_shenandoah()) require_agreement(logged, model);
  return all;
}

std::vector<std::string> unknown_settings(const LogHistory& history, const Config& model) {
  const JvmSetup& jvm = history.findings.jvm;
  std::vector<std::string> unknowns;
  if (!model.given(&Settings::cores)) {
    unknowns.push_back(fmt::format("the cores; here there are {} (--cores)", model.cores()));
  }
  if (!history.is_shenandoah()) return unknowns;
  unknowns.emplace_back("most of the JVM's flags; here they have their defaults, unless pasted");
  if (!jvm.version || release_of(jvm) != kModelledRelease) {
    unknowns.push_back(fmt::format("the rules of {}; here they are those of --preset {}",
                                   jvm.version ? "JDK " + *jvm.version : "its JDK",
                                   name_of(model->policy.preset)));
  }
  return unknowns;
}

}  // namespace evaclab::fit
