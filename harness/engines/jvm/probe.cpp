#include "harness/engines/jvm/probe.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <sstream>

#include "harness/engines/jvm/kept_process.hpp"
#include "harness/engines/jvm/transcript.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/strings.hpp"

namespace evaclab::java {
namespace {

constexpr std::array kCollectors = {"Shenandoah", "G1", "Z", "Parallel", "Serial", "Epsilon"};
constexpr std::string_view kProbed =
    "Use*GC Shenandoah* G1* Z[A-Z]* *GCThreads *TenuringThreshold MaxGCPauseMillis NewRatio "
    "SurvivorRatio ActiveProcessorCount *ServerClassMachine IgnoreUnrecognizedVMOptions";
/// Whether these are right depends on the heap's size, which the probe leaves alone.
constexpr std::string_view kNotProbed = "*RegionSize ShenandoahTargetNumRegions";
constexpr Duration kProbeTimeout = std::chrono::seconds(60);
constexpr std::size_t kLongestListing = 1U << 22U;

bool is_executable(const std::filesystem::path& path) {
  std::error_code missing;
  return is_regular_file(path, missing) && access(path.c_str(), X_OK) == 0;
}

/// "double ShenandoahEvacWaste = 1.200000 {experimental} {default}"
void read_listing_line(const std::string& line, JvmFacts& facts) {
  const auto has = [&](const char* text) { return line.find(text) != std::string::npos; };
  if (facts.version.empty() && has(" version \"")) facts.version = line;
  std::string type;
  std::string name;
  std::string equals;
  std::string value;
  if (!(std::istringstream(line) >> type >> name >> equals >> value) || equals != "=") return;
  if (type == "bool") value = value == "true" ? "on" : "off";
  facts.flags[name] = {value, has("experimental}") ? "UnlockExperimentalVMOptions"
                              : has("diagnostic}") ? "UnlockDiagnosticVMOptions"
                                                   : ""};
}

JvmFacts ask(const Arguments& command) {
  std::string listing;
  Transcript transcript;
  KeptProcess process(command, kFlagVariables, [&](std::string_view output) {
    if (listing.size() < kLongestListing) listing += output;
    transcript.add(output);
  });
  std::optional<Departure> departure;
  const Clock::time_point deadline = Clock::now() + kProbeTimeout;
  while (!departure && Clock::now() < deadline) departure = process.wait_until(deadline);
  if (!departure) throw UsageError(fmt::format("'{}' does not answer -version", command[0]));

  JvmFacts facts;
  for (const std::string& line : split(listing, '\n')) read_listing_line(line, facts);
  if (departure->status == 0 && !facts.version.empty() && !facts.flags.empty()) return facts;
  const std::size_t refusal = listing.rfind("Error occurred during initialization of VM");
  const std::string words =
      refusal == std::string::npos ? transcript.ending() : listing.substr(refusal);
  const bool lacks_mode = words.find("Unknown -XX:ShenandoahGCMode") != std::string::npos;
  throw UsageError(fmt::format(
      "'{}' {}\n{}{}", command[0],
      transcript.refused() ? "refuses its flags:" : "is no HotSpot JVM of version 11 or later",
      trimmed(words),
      lacks_mode ? "\nGenerational Shenandoah needs JDK 24 or later; --mode single is satb." : ""));
}

}  // namespace

std::string JvmFacts::value_of(const std::string& name) const {
  const auto found = flags.find(name);
  return found == flags.end() ? "" : found->second.value;
}

std::string JvmFacts::collector() const {
  for (const char* name : kCollectors) {
    if (value_of(fmt::format("Use{}GC", name)) == "on") return name;
  }
  return "";
}

bool chooses_collector(const JvmFlag& flag) {
  return flag.value == "on" && std::ranges::any_of(kCollectors, [&](const char* name) {
           return flag.name == fmt::format("Use{}GC", name);
         });
}

std::string find_java(const std::string& name) {
  const std::filesystem::path path = name;
  if (name.find('/') == std::string::npos) {
    const char* folders = std::getenv("PATH");
    for (const std::string& folder : split(folders != nullptr ? folders : "", ':')) {
      if (is_executable(folder / path)) return folder / path;
    }
  } else if (is_executable(path)) {
    return name;
  }
  if (is_executable(path / "bin/java")) return path / "bin/java";
  throw UsageError(fmt::format("cannot run '{}': it is no executable{}, nor a JDK's folder", name,
                               path.has_parent_path() ? "" : " on the PATH"));
}

const JvmFacts& probe(const std::string& java, const std::vector<JvmFlag>& flags) {
  Arguments command = {java, "-XX:+UnlockExperimentalVMOptions", "-XX:+UnlockDiagnosticVMOptions"};
  for (const JvmFlag& flag : flags) {
    if (matches_any(flag.name, kProbed) && !matches_any(flag.name, kNotProbed)) {
      command.push_back(flag.typed);
    }
  }
  command.insert(command.end(), {"-XX:-UsePerfData", "-XX:+PrintFlagsFinal", "-version"});
  static std::map<Arguments, JvmFacts> known;
  const auto found = known.find(command);
  return found != known.end() ? found->second : known[command] = ask(command);
}

}  // namespace evaclab::java
