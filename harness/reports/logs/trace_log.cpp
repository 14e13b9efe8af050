#include <fmt/format.h>

#include <set>

#include "harness/model/json/documents.hpp"
#include "harness/reports/logs/log_file.hpp"
#include "harness/reports/logs/logs.hpp"

namespace evaclab {
namespace {

/// Spans on one track must nest, so whatever may overlap has a track of its own.
enum class Track : std::uint64_t {
  Run = 1,
  Pauses,
  Cycles,
  Phases,
  OldCycles,
  OldPhases,
  FullCycles,
  FirstWorker = 100,
  FirstMutator = 10'000,
};

Track operator+(Track first, std::uint64_t index) { return Track{fmt::underlying(first) + index}; }

Track track_of(CycleKind kind) {
  if (kind == CycleKind::Full) return Track::FullCycles;
  return kind == CycleKind::Old ? Track::OldCycles : Track::Cycles;
}

std::string json_string(std::string_view text) { return json_text(std::string(text)); }

/// Microseconds, exact to the nanosecond.
std::string trace_time(Duration time) {
  return fmt::format("{}.{:03}", time.count() / 1000, time.count() % 1000);
}

/// An array with an event on each line. Viewers accept it without the closing bracket, which is
/// what a crash leaves.
class TraceLog final : public RunListener {
 public:
  TraceLog(const std::string& path, LogContext context)
      : file_(path), context_(std::move(context)) {}

  void on_start(Instant /*origin*/) override {
    file_.print(R"([{{"ph":"M","pid":1,"name":"process_name","args":{{"name":"{}","command":{}}}}})"
                "\n",
                context_.simulated ? "evaclab (simulated time)" : "evaclab",
                json_string(context_.command));
    name_track(Track::Run, "Run");
    name_track(Track::Pauses, "Pauses");
    name_track(Track::Cycles, "Cycles");
    name_track(Track::Phases, "Concurrent phases");
    name_track(Track::OldCycles, "Old cycles");
    name_track(Track::OldPhases, "Old marking");
    name_track(Track::FullCycles, "Full cycles");
    file_.flush();
  }

  void on_mutator(MutatorId id, std::string_view name) override {
    name_track(Track::FirstMutator + fmt::underlying(id), name);
  }

  void on_window(Instant start) override { instant("window", "measured window starts", start, ""); }

  void on_window_end(Instant end) override { instant("window", "measured window ends", end, ""); }

  void on_trigger(CycleId cycle, Instant time, const Trigger& trigger) override {
    instant("trigger", trigger.rule, time,
            fmt::format(R"("cycle":{},"reason":{})", fmt::underlying(cycle),
                        json_string(trigger.reason)));
  }

  void on_phase(const PhaseEvent& event) override {
    const std::string details =
        fmt::format(R"("cycle":{},"measured":{})", fmt::underlying(event.cycle), measuring());
    if (is_pause(event.phase)) {
      span(Track::Pauses, "pause", name_of(event.phase), event.start, event.end,
           fmt::format(R"({},"time-to-safepoint-us":{})", details,
                       trace_time(event.time_to_safepoint)));
    } else {
      span(event.kind == CycleKind::Old ? Track::OldPhases : Track::Phases, "phase",
           name_of(event.phase), event.start, event.end, details);
    }
  }

  void on_worker(const WorkerEvent& event) override {
    span(numbered_track(Track::FirstWorker, "GC worker", event.worker), "worker",
         name_of(event.phase), event.start, event.end, "");
  }

  void on_delay(const DelayEvent& event) override {
    span(numbered_track(Track::FirstMutator, "Mutator", fmt::underlying(event.mutator)), "delay",
         name_of(event.kind), event.start, event.end, "");
  }

  void on_cycle(const CycleRecord& record) override {
    std::string details =
        fmt::format(R"("cycle":{},"degenerated":{},"evacuated":{},"promoted":{},"plan":{})",
                    fmt::underlying(record.id), record.degenerated, record.evacuated().count(),
                    record.promoted().count(), json_string(record.plan));
    if (record.failure) details += fmt::format(R"(,"cause":"{}")", name_of(record.failure->cause));
    span(track_of(record.kind), "cycle", name_of(record.kind), record.start, record.end, details);
  }

  void on_sample(const Sample& sample) override {
    const HeapSnapshot& heap = sample.heap.space;
    counter("heap used (MiB)", sample.time,
            fmt::format(R"("young":{:.3f},"old":{:.3f})", heap.young.used / 1_MiB,
                        heap.old.used / 1_MiB));
    if (sample.latency.count() > 0) {
      counter("request latency (ms)", sample.time,
              fmt::format(R"("max":{:.6f})", to_milliseconds(sample.latency.max())));
    }
    file_.flush();
  }

  void on_logged_step(const LoggedStep& step) override {
    const bool pause = is_pause(step.phase);
    span(pause      ? Track::Pauses
         : step.old ? Track::OldPhases
                    : Track::Phases,
         pause ? "pause" : "phase", name_of(step.phase), step.start, step.end,
         fmt::format(R"("cycle":{},"measured":{})", fmt::underlying(step.cycle), step.measured));
    if (step.heap) count_change(step.start, step.end, *step.heap);
    steps_show_heap_ = steps_show_heap_ || step.heap;
    file_.flush_now_and_then();
  }

  void on_logged_cycle(const LoggedCycle& cycle) override {
    if (!cycle.trigger.empty())
      on_trigger(cycle.id, cycle.start, {cycle.kind, cycle.trigger, cycle.reason});
    std::string details =
        fmt::format(R"("cycle":{},"degenerated":{})", fmt::underlying(cycle.id), cycle.degenerated);
    if (cycle.evacuated) details += fmt::format(R"(,"evacuated":{})", cycle.evacuated->count());
    if (cycle.promoted) details += fmt::format(R"(,"promoted":{})", cycle.promoted->count());
    if (cycle.pacing) details += fmt::format(R"(,"pacing-us":{})", trace_time(*cycle.pacing));
    if (cycle.failure) details += fmt::format(R"(,"cause":"{}")", name_of(cycle.failure->cause));
    span(track_of(cycle.kind), "cycle", name_of(cycle.kind), cycle.start, cycle.end, details);
    if (cycle.heap && !steps_show_heap_) count_change(cycle.start, cycle.end, *cycle.heap);
    file_.flush_now_and_then();
  }

  void on_result(const RunResult& /*result*/) override {
    file_.append("]\n");
    file_.flush();
  }

 private:
  void count_change(Instant start, Instant end, const HeapChange& change) {
    counter("heap used (MiB)", start, fmt::format(R"("used":{:.3f})", change.before / 1_MiB));
    counter("heap used (MiB)", end, fmt::format(R"("used":{:.3f})", change.after / 1_MiB));
  }

  Track numbered_track(Track first, std::string_view noun, std::uint64_t number) {
    const Track track = first + number;
    if (!named_.contains(track)) name_track(track, fmt::format("{} {}", noun, number));
    return track;
  }

  void name_track(Track track, std::string_view name) {
    named_.insert(track);
    write_event(track, R"("ph":"M","name":"thread_name")", R"("name":)" + json_string(name));
  }

  void span(Track track, std::string_view category, std::string_view name, Instant start,
            Instant end, std::string_view details) {
    write_event(track,
                fmt::format(R"("ph":"X","cat":"{}","name":"{}","ts":{},"dur":{})", category, name,
                            trace_time(since_start(start)), trace_time(end - start)),
                details);
  }

  void instant(std::string_view category, std::string_view name, Instant time,
               std::string_view details) {
    write_event(Track::Run,
                fmt::format(R"("ph":"i","s":"t","cat":"{}","name":{},"ts":{})", category,
                            json_string(name), trace_time(since_start(time))),
                details);
  }

  void counter(std::string_view name, Instant time, std::string_view values) {
    write_event(Track::Run,
                fmt::format(R"("ph":"C","name":"{}","ts":{})", name, trace_time(since_start(time))),
                values);
  }

  void write_event(Track track, std::string_view fields, std::string_view details) {
    file_.print(",{{{},\"pid\":1,\"tid\":{},\"args\":{{{}}}}}\n", fields, fmt::underlying(track),
                details);
  }

  LogFile file_;
  LogContext context_;
  std::set<Track> named_;
  bool steps_show_heap_ = false;
};

}  // namespace

std::unique_ptr<RunListener> trace_log(const std::string& path, const LogContext& context) {
  return std::make_unique<TraceLog>(path, context);
}

}  // namespace evaclab
