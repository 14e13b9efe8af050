#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>

#include "harness/reports/logs/logs.hpp"
#include "harness/support/values.hpp"

namespace evaclab {
namespace {

constexpr auto kRedrawPeriod = std::chrono::milliseconds(200);

/// A line that wraps could not be overwritten.
void redraw(std::string line) {
  winsize terminal{};
  if (ioctl(STDERR_FILENO, TIOCGWINSZ, &terminal) == 0 && terminal.ws_col > 0) {
    line.resize(std::min<std::size_t>(line.size(), terminal.ws_col - 1U));
  }
  std::fputs((line + "\033[K\r").c_str(), stderr);
}

class StatusLine final : public RunListener {
 public:
  ~StatusLine() override { redraw(""); }

  void on_start(Instant origin) override { enter("set-up", origin); }
  void on_load(Instant start, Bytes /*live*/) override { enter("warm-up", start); }
  void on_window(Instant start) override { enter("measuring", start); }
  void on_window_end(Instant end) override { enter("audit", end); }
  void on_result(const RunResult& /*result*/) override { redraw(""); }

  void on_phase(const PhaseEvent& event) override {
    if (is_pause(event.phase)) stage_.worst = std::max(stage_.worst, event.end - event.start);
  }

  void on_cycle(const CycleRecord& record) override {
    ++stage_.cycles;
    if (record.degenerated || record.kind == CycleKind::Full) ++stage_.failed;
  }

  void on_sample(const Sample& sample) override {
    stage_.ops += sample.requests;
    const auto now = std::chrono::steady_clock::now();
    if (now < drawn_ + kRedrawPeriod) return;
    drawn_ = now;
    const HeapSnapshot& heap = sample.heap.space;
    redraw(fmt::format("{} {:.1f} s | {} ops | heap {:.0f}% | {} cycles, {} failed | pause {} | {}",
                       stage_.name, to_seconds(sample.time - stage_.start),
                       format_number(static_cast<double>(stage_.ops)),
                       100 * ((heap.young.used + heap.old.used) / heap.capacity()), stage_.cycles,
                       stage_.failed, format_seconds(to_seconds(stage_.worst)),
                       sample.heap.phase ? name_of(*sample.heap.phase) : "idle"));
  }

 private:
  struct StageSoFar {
    std::string_view name;
    Instant start;
    std::uint64_t ops = 0;
    std::uint64_t cycles = 0;
    std::uint64_t failed = 0;
    Duration worst{};
  };

  void enter(std::string_view name, Instant start) { stage_ = {name, start}; }

  StageSoFar stage_;
  std::chrono::steady_clock::time_point drawn_;
};

}  // namespace

std::unique_ptr<RunListener> status_line() { return std::make_unique<StatusLine>(); }

}  // namespace evaclab
