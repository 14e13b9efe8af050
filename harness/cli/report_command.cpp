#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "harness/cli/commands.hpp"
#include "harness/config/overwriting.hpp"
#include "harness/config/preflight.hpp"
#include "harness/engines/engine.hpp"
#include "harness/engines/gc_log/gc_log.hpp"
#include "harness/experiments/saved_results.hpp"
#include "harness/reports/publish.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"
#include "harness/support/host.hpp"
#include "harness/support/strings.hpp"

namespace evaclab {
namespace {

void refuse_given(const Config& config, std::initializer_list<OptionRef> options,
                  std::string_view need) {
  for (const OptionRef option : options) {
    if (config.given(option)) throw UsageError(fmt::format("--{} needs {}", option->name, need));
  }
}

ExitStatus report_on_log(const Invocation& invocation, const Config& config) {
  refuse_given(config, {&Settings::metric, &Settings::fail_on_worse}, "a comparison");
  for (const std::string& path : invocation.operands) {
    protect_input(path == "-" ? "/dev/stdin" : path, "the log", config.choices());
  }
  LogWindow window;
  if (config.given(&Settings::warmup)) window.warmup = config->warmup;
  if (config.given(&Settings::duration)) window.duration = config->duration;

  const std::string command = program_name() + " " + shell_line(invocation.words);
  const RunListeners listeners = live_outputs(*config, command);
  RunResult result =
      result_from_gc_log(invocation.operands, window, listeners, config->json || config->html);
  result.command = command;
  judge_limits(result, config->limits);
  if (config->trace && !result.log->extent.timed) {
    warn("the log has no time stamps, so the trace has its phases end to end");
  }

  bool all_written = true;
  for (const auto& listener : listeners)
    all_written = try_output([&] { listener->on_result(result); }) && all_written;
  Outputs rest = *config;
  rest.json.reset();
  const bool quiet = writes_to_stdout(config);
  if (quiet && result.message) warn(*result.message);
  const Document document = result;
  all_written = publish({&document, 1}, rest, !quiet) && all_written;
  return status_after_output(exit_status(result.outcome), all_written);
}

ExitStatus report_on_results(std::vector<std::string> paths, const Config& config) {
  refuse_given(config,
               {&Settings::warmup, &Settings::duration, &Settings::limits, &Settings::trace},
               "a GC log");
  std::ranges::replace(paths, std::string("-"), std::string("/dev/stdin"));
  const std::vector<Document> documents = read_saved_results(paths, config);
  if (documents.size() > 1 && (config->json || config->html)) {
    throw UsageError("--json and --html take one result, or the parts of one comparison");
  }
  // Showing a failure is no failure, unless this is the gate.
  Outcome outcome = Outcome::Ok;
  if (config->fail_on_worse) {
    const auto& comparison = std::get<Comparison>(documents.front());
    outcome = comparison.missing.empty() ? gated_outcome(comparison) : Outcome::Limit;
  }
  return status_after_output(exit_status(outcome), deliver(documents, config));
}

}  // namespace

ExitStatus report_command(const Invocation& invocation) {
  const std::vector<std::string>& paths = invocation.operands;
  if (paths.empty()) throw UsageError("report needs a result file, a folder or a GC log");
  const Config config(invocation.choices);
  check_outputs(config);
  const auto log = std::ranges::find_if(paths, may_be_gc_log);
  if (log == paths.end()) return report_on_results(paths, config);
  const auto result = std::ranges::find_if_not(paths, may_be_gc_log);
  if (result != paths.end()) {
    // That says which file is missing.
    if (std::error_code absent; !std::filesystem::exists(*log, absent))
      return report_on_results(paths, config);
    throw UsageError(
        fmt::format("report takes results or a GC log, not both, and {} is no result", *log));
  }
  return report_on_log(invocation, config);
}

}  // namespace evaclab
