#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "harness/config/config.hpp"
#include "harness/engines/jvm/probe.hpp"

namespace evaclab::java {

/// How a configuration starts a JVM.
class JavaCommand {
 public:
  /// Throws `UsageError` for a JVM that cannot be run, lacks an option's flag or refuses one.
  explicit JavaCommand(const Config& config);

  /// Starts with the executable. `extra` goes after all other options.
  Arguments words(const Arguments& extra) const;
  const JvmFacts& facts() const { return *facts_; }
  /// The twins' jar, or the one that the user's command names.
  std::vector<std::filesystem::path> jars() const;

  /// What was pasted, and then a flag for each option.
  const std::vector<JvmFlag>& chosen_flags() const { return chosen_; }
  /// With the program's and the environment's, in the order in which they override each other.
  std::vector<JvmFlag> all_flags() const;

 private:
  void add(const std::string& word);
  void add_one_of(std::vector<JvmFlag> flags, const Choice& choice);
  void settle_collector(bool is_twin);
  void settle_heap(const Settings& settings);
  void unlock();

  std::string java_;
  LauncherLine line_;
  /// Our words, which go between the line's options and its program.
  Arguments added_;
  std::vector<JvmFlag> chosen_;
  const JvmFacts* facts_ = nullptr;
};

/// Refuses a flag that differs between the arms to no effect, and notes any other that the
/// collector ignores.
void check_flags(std::span<const Config> arms);

}  // namespace evaclab::java
