#include "harness/support/interruption.hpp"

#include <atomic>
#include <csignal>
#include <system_error>

#include "harness/support/errors.hpp"

namespace evaclab {
namespace {

constexpr int kSignalledStatus = 128;

std::atomic<ExitStatus> interrupted_with = ExitStatus::Passed;

void give_up(const std::exception& error) {
  warn(error.what());
  if (!interruption()) interrupted_with = ExitStatus::BadUsage;
}

}  // namespace

void catch_interruptions() {
  struct sigaction action{};
  action.sa_handler = [](int signal) {
    interrupted_with = static_cast<ExitStatus>(kSignalledStatus + signal);
  };
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  struct sigaction inherited{};
  sigaction(SIGHUP, nullptr, &inherited);
  if (inherited.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
}

void interrupt_on_error(const std::function<void()>& work) {
  try {
    work();
  } catch (const UsageError& error) {
    give_up(error);
  } catch (const std::system_error& error) {
    give_up(error);
  }
}

std::optional<ExitStatus> interruption() {
  const ExitStatus status = interrupted_with;
  return status == ExitStatus::Passed ? std::nullopt : std::optional(status);
}

}  // namespace evaclab
