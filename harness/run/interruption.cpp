#include "harness/run/interruption.hpp"

#include <atomic>
#include <csignal>

namespace evaclab {
namespace {

std::atomic<int> interrupting_signal;

}  // namespace

void catch_interruptions() {
  struct sigaction action{};
  action.sa_handler = [](int signal) { interrupting_signal = signal; };
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

std::optional<ExitStatus> interruption() {
  if (interrupting_signal == 0) return std::nullopt;
  return interrupting_signal == SIGINT ? ExitStatus::Interrupted : ExitStatus::Terminated;
}

}  // namespace evaclab
