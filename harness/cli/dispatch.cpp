#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "harness/cli/commands.hpp"
#include "harness/cli/help.hpp"
#include "harness/config/preflight.hpp"
#include "harness/reports/publish.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"
#include "harness/support/host.hpp"

namespace evaclab {
namespace {

constexpr EnumMap<Command, ExitStatus (*)(const Invocation&)> kCommands = {
    {run_command, compare_command, search_command, soak_command, report_command, fit_command,
     calibrate_command, list_command}};

/// So that they cost one output, rather than the process or another file.
void make_bad_writes_fail() {
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGPIPE, SIG_IGN);
  // The next file to be opened would take the number of a closed stream, and get its text.
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; ++stream) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

ExitStatus obey(const std::vector<std::string>& words) {
  if (words.empty()) {
    std::fputs(program_help().c_str(), stderr);
    return ExitStatus::BadUsage;
  }
  const std::string& first = words.front();
  if (first == "--version") return answer(fmt::format("evaclab {}\n", program_version()));
  if (first == "help" && words.size() > 1) return obey({words[1], "--help"});
  if (first == "--help" || first == "-h" || first == "help") return answer(program_help());
  if (first.starts_with('-')) {
    throw UsageError(fmt::format("the command comes first, as in 'evaclab run {}'", first));
  }
  const Invocation invocation = parse_command_line(words);
  if (invocation.wants_help) return answer(command_help(invocation.command, invocation.choices));
  return kCommands[invocation.command](invocation);
}

}  // namespace

ExitStatus answer(std::string_view text) {
  write_whole_file("-", text);
  return ExitStatus::Passed;
}

bool deliver(std::span<const Document> documents, const Config& config) {
  return publish(documents, *config, !writes_to_stdout(config));
}

ExitStatus status_after_output(ExitStatus status, bool all_written) {
  return status == ExitStatus::Passed && !all_written ? ExitStatus::BadUsage : status;
}

ExitStatus dispatch(const std::vector<std::string>& words) {
  make_bad_writes_fail();
  try {
    return obey(words);
  } catch (const UsageError& error) {
    warn(error.what());
    return ExitStatus::BadUsage;
  } catch (const std::exception& error) {
    warn(error.what());
    return ExitStatus::Broken;
  }
}

}  // namespace evaclab
