#include "harness/engines/guard/watchdog.hpp"

#include <unistd.h>

#include <cstdio>
#include <utility>

#include "harness/support/interruption.hpp"
#include "harness/support/values.hpp"

namespace evaclab {
namespace {

constexpr Duration kTick = std::chrono::milliseconds(50);
/// How long the run gets to end in its own way.
constexpr Duration kCourtesy = std::chrono::seconds(1);

}  // namespace

Watchdog::Watchdog(Duration patience, std::function<ExitStatus(const Conclusion&)> conclude)
    : patience_(patience), conclude_(std::move(conclude)), thread_([this] { watch(); }) {}

Watchdog::~Watchdog() {
  {
    const std::scoped_lock lock(mutex_);
    dismissed_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

void Watchdog::describe_with(std::function<std::string()> describe) {
  const std::scoped_lock lock(mutex_);
  describe_ = std::move(describe);
}

void Watchdog::report_hang(const std::string& threads) {
  abandon(Outcome::Hang, hang(threads).message);
}

void Watchdog::abandon(Outcome outcome, std::string message) {
  {
    const std::scoped_lock lock(mutex_);
    if (!verdict_) verdict_ = {outcome, std::move(message)};
  }
  changed_.notify_one();
  for (;;) pause();
}

void Watchdog::watch() {
  std::unique_lock lock(mutex_);
  while (!changed_.wait_for(lock, kTick, [this] { return verdict_ || dismissed_; })) {
    verdict_ = inspect();
    if (verdict_) break;
  }
  if (!verdict_) return;
  // The lock stays held, so the run can neither finish nor free anything that it was asked about.
  const ExitStatus status = conclude_(*verdict_);
  std::fflush(nullptr);
  _exit(static_cast<int>(status));
}

std::optional<Conclusion> Watchdog::inspect() {
  if (const auto crash = FatalSignals::crash()) return Conclusion{Outcome::Crash, *crash};
  if (interruption()) since_interruption_ += kTick;
  if (since_interruption_ > kCourtesy) return Conclusion{Outcome::Interrupted};
  without_progress_ = progressed_.exchange(false) ? Duration() : without_progress_ + kTick;
  overdue_ = without_progress_ >= patience_;
  if (overdue_ && describe_) return hang(describe_());
  if (without_progress_ >= patience_ + kCourtesy) return hang("A thread never gives way.");
  return std::nullopt;
}

Conclusion Watchdog::hang(const std::string& threads) const {
  return {Outcome::Hang, "no progress for " + spell(patience_) + " (see --watchdog)\n" + threads};
}

}  // namespace evaclab
