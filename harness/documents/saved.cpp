#include "harness/documents/saved.hpp"

#include <fmt/core.h>

#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>

#include "harness/metrics/histogram.hpp"
#include "harness/options/build.hpp"
#include "harness/options/host.hpp"
#include "harness/text/errors.hpp"
#include "harness/text/strings.hpp"

namespace evaclab {
namespace {

/// Copying and printing JSON recurse, so a stray file must not be arbitrarily deep.
constexpr int kDeepestDocument = 64;

/// A parser callback that takes the records out of each result's `cycles`.
class CycleFilter {
 public:
  explicit CycleFilter(const std::function<void(const Json&)>& on_cycle) : on_cycle_(on_cycle) {}

  bool operator()(int depth, Json::parse_event_t event, const Json& parsed) {
    if (depth > kDeepestDocument) throw std::length_error("it is nested too deeply");
    if (event == Json::parse_event_t::key && (!key_depth_ || depth <= *key_depth_)) {
      in_cycles_ = parsed == "cycles";
      // The timeline has cycles of its own, which stay.
      key_depth_ = in_cycles_ || parsed == "timeline" ? std::optional(depth) : std::nullopt;
    }
    if (key_depth_ && depth < *key_depth_) key_depth_.reset();
    const bool is_cycle = event == Json::parse_event_t::object_end && in_cycles_ && key_depth_ &&
                          depth == *key_depth_ + 1;
    if (is_cycle && on_cycle_) on_cycle_(parsed);
    return !is_cycle;
  }

 private:
  const std::function<void(const Json&)>& on_cycle_;
  /// Of the `cycles` or `timeline` key whose value is being read.
  std::optional<int> key_depth_;
  bool in_cycles_ = false;
};

Json parse_saved(const std::string& path, const std::function<void(const Json&)>& on_cycle) {
  std::ifstream file(path);
  if (!file) throw UsageError(fmt::format("cannot read {}: {}", path, std::strerror(errno)));
  try {
    return Json::parse(file, CycleFilter(on_cycle));
  } catch (const UsageError&) {
    throw;
  } catch (const Json::parse_error& error) {
    const char* flaw = !file.eof() ? "is not JSON" : error.byte > 1 ? "is cut short" : "is empty";
    throw TornFile(fmt::format("{} {}{}", path, flaw,
                               file.eof() ? "" : fmt::format(" (at byte {})", error.byte)));
  } catch (const std::exception& error) {
    throw UsageError(fmt::format("{} is not an evaclab result: {}", path, error.what()));
  }
}

}  // namespace

Json load_document(const std::string& path, const std::function<void(const Json&)>& on_cycle) {
  Json document = parse_saved(path, on_cycle);
  if (!document.contains("schema")) throw UsageError(path + " is not an evaclab result");
  if (document["schema"] != 1) {
    throw UsageError(fmt::format("{} has schema {}; this version reads schema 1", path,
                                 to_text(document["schema"])));
  }
  return document;
}

Json load_result(const std::string& path) {
  Json result = load_document(path);
  result.erase("cycles");
  result.erase("timeline");
  result[kSourceKey] = path;
  return result;
}

Json new_document(const Invocation& invocation, const Scenario& scenario, const Config& config) {
  return {{"schema", 1},
          {"kind", name_of(invocation.command)},
          {"version", program_version()},
          {"build", build_of(config)},
          {"command", program_name() + " " + shell_line(invocation.words)},
          {"scenario", scenario.name},
          {"description", scenario.description}};
}

std::string kind_of(const Json& document) { return document.value("kind", "run"); }

Outcome saved_outcome(const Json& document) {
  return enum_named<Outcome>(document.at("outcome").get<std::string>()).value_or(Outcome::Limit);
}

bool completed(const Json& result) { return saved_outcome(result) <= Outcome::Limit; }

Outcome worse_of(Outcome a, Outcome b) { return exit_status(b) > exit_status(a) ? b : a; }

std::optional<double> metric_of(const Json& result, std::string_view name) {
  const auto metrics = result.find("metrics");
  if (metrics == result.end()) return std::nullopt;
  const auto value = metrics->find(std::string(name));
  if (value == metrics->end() || !value->is_number()) return std::nullopt;
  return value->get<double>();
}

std::optional<double> sample_of(const Json& result, const std::string& name) {
  if (!completed(result)) return std::nullopt;
  const bool of_pauses = name.starts_with("pause.p");
  if (of_pauses || name.starts_with("latency.p")) {
    const auto count = [&](const char* metric) { return metric_of(result, metric).value_or(0); };
    const double values =
        of_pauses ? count("pause.count") : count("ops.count") + count("ops.missed");
    const double percent = std::stod(name.substr(name.find(".p") + 2));
    if (!percentile_is_meaningful(percent, values)) return std::nullopt;
  }
  if (const std::optional<double> value = metric_of(result, name)) return value;
  // Leaving these out would drop exactly the runs that did best.
  const bool longest_of_none = metric_of(result, metric_named(name).maximum_of) == 0;
  return longest_of_none ? std::optional(0.0) : std::nullopt;
}

std::string failure_text(const Json& result) {
  return fmt::format("{}\nReproduce with: {}\n", trimmed(result.value("message", "")),
                     result.value("command", ""));
}

}  // namespace evaclab
