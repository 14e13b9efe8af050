#include "harness/engines/jvm/java_command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "harness/config/jvm/flag_meanings.hpp"
#include "harness/config/jvm_choices.hpp"
#include "harness/engines/jvm/ignored_flags.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/host.hpp"

namespace evaclab::java {
namespace {

template <class T>
void append(std::vector<T>& list, const std::vector<T>& more) {
  list.insert(list.end(), more.begin(), more.end());
}

/// It lies beside the program in a build, and under the same prefix once installed.
std::string twins_jar() {
  const std::filesystem::path folder = std::filesystem::path(program_path()).parent_path();
  for (const char* place : {".", EVACLAB_TWINS_FROM_PROGRAM}) {
    const std::filesystem::path jar = (folder / place / "twins.jar").lexically_normal();
    if (std::error_code missing; exists(jar, missing)) return jar;
  }
  throw UsageError(
      "--java needs twins.jar, which is made only if CMake finds a JDK 17 or later: install one or "
      "set JAVA_HOME, then configure and build evaclab again");
}

/// The collectors that the flags leave switched on, the latest last.
std::vector<std::string> collectors_in(const std::vector<JvmFlag>& flags) {
  std::vector<std::string> names;
  for (const JvmFlag& flag : flags) {
    if (chooses_collector(flag) && last_flag(flags, flag.name) == &flag) names.push_back(flag.name);
  }
  return names;
}

/// One flag in each arm of an experiment.
class FlagAcrossArms {
 public:
  FlagAcrossArms(const std::string& name, const std::vector<JavaCommand>& arms) : name_(name) {
    for (const JavaCommand& arm : arms) {
      std::vector<std::string> values;
      for (const JvmFlag& flag : arm.chosen_flags()) {
        if (flag.name == name) values.push_back(flag.value);
      }
      const std::vector<JvmFlag> all = arm.all_flags();
      const JvmFlag* winner = last_flag(all, name);
      chosen_.insert(values);
      in_force_.insert(winner != nullptr ? winner->typed : "");
      if (values.empty()) continue;
      const std::string why = why_ignored(name, arm.facts());
      is_read_ = is_read_ || why.empty();
      if (why_ignored_.empty()) why_ignored_ = why;
      if (!arm.facts().flags.contains(name)) lacking_ = &arm.facts();
    }
  }

  void check() const {
    if (chosen_.size() == 1) {
      if (!is_read_) warn(fmt::format("{} changes nothing: {}", name_, why_ignored_));
      return;
    }
    if (lacking_ != nullptr) {
      std::vector<std::string> known;
      known.reserve(lacking_->flags.size());
      for (const auto& entry : lacking_->flags) known.push_back(entry.first);
      throw UsageError(
          fmt::format("--vary: {} ({})", unknown_name("flag", name_, known), lacking_->version));
    }
    if (!is_read_) throw UsageError(fmt::format("--vary changes nothing: {}", why_ignored_));
    if (in_force_.size() > 1) return;
    throw UsageError(fmt::format("--vary changes nothing: an option or {} sets {} in every arm",
                                 kFlagVariables.back(), *in_force_.begin()));
  }

 private:
  std::string name_;
  std::set<std::vector<std::string>> chosen_;
  std::set<std::string> in_force_;
  bool is_read_ = false;
  std::string why_ignored_;
  const JvmFacts* lacking_ = nullptr;
};

}  // namespace

JavaCommand::JavaCommand(const Config& config)
    : java_(find_java(*config->java)),
      line_(config->runs_own_program()
                ? LauncherLine::of(config->java_arguments)
                : LauncherLine{{"-XX:+ExitOnOutOfMemoryError"}, {"-jar", twins_jar()}}),
      added_(config->jvm_flags),
      chosen_(flags_among(added_)) {
  // The collector decides which flag stands for each of the other options.
  const OptionRef mode = &Settings::mode;
  if (config.given(mode)) {
    chosen_.push_back(flags_for(*mode, config.choices().last(mode).text).at(0));
    add(chosen_.back().typed);
  }
  settle_collector(!config->runs_own_program());
  facts_ = &probe(java_, all_flags());
  for (const auto& [option, list] : config.choices().options) {
    if (option != mode && config.idleness(*option).empty())
      add_one_of(flags_for(*option, list.back().text), list.back());
  }
  for (const auto& [name, entry] : config->policy.parameters.entries)
    add_one_of(jvm::flags_for(name, entry.value), config.choices().policy_parameters.at(name));
  settle_heap(*config);
  unlock();
  facts_ = &probe(java_, all_flags());
}

Arguments JavaCommand::words(const Arguments& extra) const {
  Arguments words = {java_};
  for (const Arguments* part : {&line_.options, &added_, &extra, &line_.program}) {
    append(words, *part);
  }
  return words;
}

std::vector<std::filesystem::path> JavaCommand::jars() const {
  std::error_code missing;
  const std::filesystem::path jar = line_.program_name();
  if (line_.program[0] != "-jar" || !is_regular_file(jar, missing)) return {};
  return {jar};
}

std::vector<JvmFlag> JavaCommand::all_flags() const {
  std::vector<JvmFlag> flags = flags_in_variable(kFlagVariables[0]);
  append(flags, flags_in_variable(kFlagVariables[1]));
  append(flags, flags_among(line_.options));
  append(flags, flags_among(added_));
  append(flags, flags_in_variable(kFlagVariables[2]));
  return flags;
}

void JavaCommand::add(const std::string& word) { added_.push_back(word); }

void JavaCommand::add_one_of(std::vector<JvmFlag> flags, const Choice& choice) {
  if (flags.empty()) return;
  std::erase_if(flags, [&](const JvmFlag& flag) { return !facts_->flags.contains(flag.name); });
  if (flags.empty()) {
    throw UsageError(
        fmt::format("{}: this JVM has no flag for it ({})", choice.origin, facts_->version));
  }
  const auto read = std::ranges::find_if(
      flags, [&](const JvmFlag& flag) { return why_ignored(flag.name, *facts_).empty(); });
  chosen_.push_back(read != flags.end() ? *read : flags.back());
  add(chosen_.back().typed);
}

void JavaCommand::settle_collector(bool is_twin) {
  const std::vector<JvmFlag> flags = all_flags();
  const std::vector<std::string> collectors = collectors_in(flags);
  if (!collectors_in(chosen_).empty()) {
    // A JVM refuses two, where for any other flag the last one wins.
    for (const std::string& name : collectors) {
      if (name != collectors.back()) add(spell_jvm_flag(name, "off"));
    }
  } else if (is_twin && collectors.empty() && last_flag(flags, "UseShenandoahGC") == nullptr) {
    add("-XX:+UseShenandoahGC");
    if (last_flag(flags, "ShenandoahGCMode") == nullptr) add("-XX:ShenandoahGCMode=generational");
  }
}

void JavaCommand::settle_heap(const Settings& settings) {
  const bool is_twin = !settings.runs_own_program();
  const bool is_chosen = last_flag(chosen_, "MaxHeapSize") != nullptr;
  if (!is_twin && !is_chosen) return;
  const std::string heap = flags_for(*OptionRef(&Settings::heap), spell(settings.heap)).at(0).value;
  if (!is_chosen) add("-Xmx" + heap);

  // The JVM would refuse the lesser sizes of a larger heap, or hang on them.
  const std::vector<JvmFlag> flags = all_flags();
  const auto exceeds = [&](const char* name) {
    return size_in(last_flag(flags, name)) > settings.heap;
  };
  const bool starts_whole =
      is_twin && std::ranges::none_of(flags, [](const JvmFlag& flag) {
        return matches_any(flag.name, "InitialHeapSize InitialRAMPercentage MinHeapSize");
      });
  if (starts_whole || exceeds("InitialHeapSize") || exceeds("MinHeapSize")) add("-Xms" + heap);
  if (exceeds("NewSize")) add("-Xmn" + heap);
  if (exceeds("SoftMaxHeapSize")) add(spell_jvm_flag("SoftMaxHeapSize", heap));
}

void JavaCommand::unlock() {
  std::set<std::string> switches;
  for (const JvmFlag& flag : flags_among(added_)) {
    const auto known = facts_->flags.find(flag.name);
    if (known != facts_->flags.end()) switches.insert(known->second.unlocked_by);
    if (matches_any(flag.name, "ShenandoahGC*")) switches.insert(jvm::unlocking_switch(flag));
  }
  switches.erase("");
  for (const std::string& name : switches)
    added_.insert(added_.begin(), spell_jvm_flag(name, "on"));
}

void check_flags(std::span<const Config> arms) {
  std::vector<JavaCommand> commands;
  std::set<std::string> names;
  for (const Config& arm : arms) {
    if (!arm->java) continue;
    for (const JvmFlag& flag : commands.emplace_back(arm).chosen_flags()) names.insert(flag.name);
  }
  for (const std::string& name : names) FlagAcrossArms(name, commands).check();
}

}  // namespace evaclab::java
