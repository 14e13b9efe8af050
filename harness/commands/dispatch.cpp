#include <fmt/core.h>

#include <csignal>
#include <cstdio>

#include "harness/commands/commands.hpp"
#include "harness/commands/help.hpp"
#include "harness/options/host.hpp"
#include "harness/text/errors.hpp"
#include "harness/text/files.hpp"

namespace evaclab {
namespace {

constexpr EnumMap<Command, ExitStatus (*)(const Invocation&)> kCommands = {
    {run_command, compare_command, search_command, soak_command, report_command, list_command}};

ExitStatus answer(std::string_view text) {
  write_whole_file("-", text);
  return ExitStatus::Passed;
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

ExitStatus dispatch(const std::vector<std::string>& words) {
  // A write beyond the file size limit should fail like any other.
  std::signal(SIGXFSZ, SIG_IGN);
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
