#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "harness/engines/driver/control.hpp"
#include "harness/engines/driver/driver.hpp"
#include "harness/engines/driver/schedule.hpp"
#include "harness/engines/measure/request_log.hpp"

namespace evaclab {

/// One mutator thread's work from the start of the load to its end.
class LoadLoop {
 public:
  struct Surroundings {
    const RunPlan& plan;
    const Workload& workload;
    Control& control;
    RequestLog& log;
    Watchdog& watchdog;
  };

  LoadLoop(const Surroundings& surroundings, Mutator& mutator, unsigned thread);

  void run(Client& client);
  /// Reports what is left, however `run` ended.
  void settle();

 private:
  void await_start();
  void open_window();
  /// Of a request that was due then, was begun at `start` and has just ended.
  Duration latency(Instant due, Instant start);
  void wait_until(Instant deadline);
  void note_wake_up(Instant wanted);
  void note(const Served& served);
  void flush();

  Surroundings run_;
  Mutator& mutator_;
  unsigned thread_;
  Schedule schedule_;

  Stage stage_ = Stage::SettingUp;
  bool measuring_ = false;
  /// When a request scheduled at zero is due.
  Instant base_;
  /// The latest reading of the clock.
  Instant now_;
  /// How far the timer's latest wake-up has left this thread behind one that woke on time.
  Duration overslept_{};
  /// Nothing counts as due before the window, once that is open.
  Instant earliest_due_;
  /// Work is due before the deadline, and may still be started until the last call.
  Instant deadline_ = Instant::max();
  Instant last_call_ = Instant::max();
  std::uint64_t requests_left_ = std::numeric_limits<std::uint64_t>::max();

  std::vector<Served> batch_;
  Instant next_flush_;
};

}  // namespace evaclab
