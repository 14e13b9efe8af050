#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "harness/engines/guard/conclusion.hpp"
#include "harness/engines/guard/fatal_signals.hpp"

namespace evaclab {

/// A real thread beside the run, which ends the process when the run cannot end by itself: after
/// corruption, a crash, a hang, or an interruption that goes unanswered.
class Watchdog {
 public:
  /// `conclude` writes the result, on the watchdog's thread.
  Watchdog(Duration patience, std::function<ExitStatus(const Conclusion&)> conclude);
  ~Watchdog();

  // Relaxed: the flag orders nothing.
  void note_progress() { progressed_.store(true, std::memory_order_relaxed); }
  /// How to learn the threads' states after a hang; empty if there is no safe way.
  void describe_with(std::function<std::string()> describe);
  /// Without such a way, the run gets a moment to call `report_hang` itself.
  bool overdue() const { return overdue_; }

  [[noreturn]] void report_hang(const std::string& threads);
  [[noreturn]] void abandon(Outcome outcome, std::string message);

 private:
  void watch();
  std::optional<Conclusion> inspect();
  Conclusion hang(const std::string& threads) const;

  FatalSignals fatal_signals_;
  Duration patience_;
  std::function<ExitStatus(const Conclusion&)> conclude_;
  std::atomic<bool> progressed_ = false;
  std::atomic<bool> overdue_ = false;
  // Counted in ticks rather than read from a clock, so that a suspended process has not hung.
  Duration without_progress_{};
  Duration since_interruption_{};

  std::mutex mutex_;
  std::condition_variable changed_;
  std::function<std::string()> describe_;
  std::optional<Conclusion> verdict_;
  bool dismissed_ = false;
  std::thread thread_;
};

}  // namespace evaclab
