#include <fmt/chrono.h>

#include "harness/reports/logs/hdr_encoding.hpp"
#include "harness/reports/logs/log_file.hpp"
#include "harness/reports/logs/logs.hpp"

namespace evaclab {
namespace {

constexpr Duration kHistogramInterval = std::chrono::seconds(1);

class HistogramLog final : public RunListener {
 public:
  HistogramLog(const std::string& path, bool simulated) : file_(path), simulated_(simulated) {}

  void on_start(Instant origin) override {
    interval_start_ = latest_ = origin;
    const auto now = std::chrono::system_clock::now();
    file_.append("#[Histogram log format version 1.3]\n");
    if (simulated_) file_.append("#[All times are simulated]\n");
    file_.print("#[StartTime: {:.3f} (seconds since epoch), {:%a %b %d %T} UTC {:%Y}]\n",
                to_seconds(now.time_since_epoch()), fmt::gmtime(now), fmt::gmtime(now));
    file_.append(
        R"("StartTimestamp","Interval_Length","Interval_Max","Interval_Compressed_Histogram")"
        "\n");
    file_.flush();
  }

  void on_window(Instant start) override { window_start_ = interval_start_ = latest_ = start; }

  void on_window_end(Instant end) override { latest_ = std::max(latest_, end); }

  void on_phase(const PhaseEvent& event) override {
    if (measuring() && is_pause(event.phase)) pauses_.record(event.end - event.start);
  }

  void on_logged_step(const LoggedStep& step) override {
    if (!step.measured || !is_pause(step.phase)) return;
    pauses_.record(step.length);
    reach(step.end);
  }

  void on_twin_latency(const Histogram& latency) override {
    close_interval();
    interval_start_ = window_start_;
    latency_ = latency;
  }

  void on_sample(const Sample& sample) override {
    latency_.add(sample.latency);
    if (measuring()) reach(sample.time);
  }

  void on_result(const RunResult& /*result*/) override { close_interval(); }

 private:
  void reach(Instant time) {
    latest_ = std::max(latest_, time);
    if (latest_ - interval_start_ >= kHistogramInterval) close_interval();
  }

  void close_interval() {
    write_row("", latency_);
    write_row("Tag=pause,", pauses_);
    interval_start_ = latest_;
    file_.flush();
  }

  void write_row(std::string_view tag, Histogram& histogram) {
    if (histogram.count() == 0) return;
    file_.print("{}{:.3f},{:.3f},{:.3f},{}\n", tag, to_seconds(since_start(interval_start_)),
                to_seconds(latest_ - interval_start_), to_milliseconds(histogram.max()),
                hdr_encoded(histogram));
    histogram.clear();
  }

  LogFile file_;
  bool simulated_;
  Instant window_start_;
  Instant interval_start_;
  Instant latest_;
  Histogram latency_;
  Histogram pauses_;
};

}  // namespace

std::unique_ptr<RunListener> histogram_log(const std::string& path, const LogContext& context) {
  return std::make_unique<HistogramLog>(path, context.simulated);
}

}  // namespace evaclab
