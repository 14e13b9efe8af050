#include "harness/results/summary.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "harness/metrics/catalogue.hpp"
#include "harness/metrics/histogram.hpp"
#include "harness/text/strings.hpp"
#include "harness/text/values.hpp"

namespace evaclab {
namespace {

constexpr std::size_t kLabelWidth = 12;

std::string counted(double count, std::string_view noun) {
  return fmt::format("{} {}{}", format_number(count), noun, count == 1 ? "" : "s");
}

/// "p50 1 ms", ... for those of `PREFIX`p50, p99 and p99.9 that `count` samples support, then the
/// max.
std::vector<std::string> spread_of(const Json& values, const std::string& prefix, double count) {
  std::vector<std::string> parts;
  for (const double percent : {50.0, 99.0, 99.9}) {
    if (!percentile_is_meaningful(percent, count)) break;
    const std::string name = fmt::format("p{}", percent);
    parts.push_back(name + " " + format_seconds(values.value(prefix + name, 0.0)));
  }
  parts.push_back("max " + format_seconds(values.value(prefix + "max", 0.0)));
  return parts;
}

class SummaryWriter {
 public:
  explicit SummaryWriter(const Json& result)
      : result_(result), config_(result.at("config")), metrics_(result.at("metrics")) {}

  std::string write() && {
    add_heading();
    if (value("run.seconds") > 0) {
      text_ += '\n';
      add_requests();
      add_lost_time();
      add_collector();
      add_causes();
    }
    text_ += '\n';
    add_verdict();
    return std::move(text_);
  }

 private:
  void add_heading() {
    const double rate = config_.value("rate", 0.0);
    row("Load", {config_.value("workload", ""), counted(config_.value("threads", 0.0), "thread"),
                 rate > 0 ? "open loop at " + format_value(Unit::PerSecond, rate) : "closed loop",
                 fmt::format("seed {}", config_.value("seed", std::uint64_t{}))});
    const std::string mode = config_.value("mode", "");
    const bool collected = mode != "none";
    row("Heap", {format_bytes(config_.value("heap", 0.0)), collected ? mode : "never collected",
                 collected ? "preset " + config_.value("preset", "") : "",
                 collected ? counted(config_.value("gc-threads", 0.0), "GC thread") : "",
                 config_.value("verify", false) ? "verified" : "", huge_pages()});
    if (result_.value("simulated", false)) {
      row("Simulated", {counted(config_.value("cores", 0.0), "core"), "all times are virtual",
                        "event hash " + result_.value("event-hash", "")});
    }
    add_stages();
  }

  std::string huge_pages() const {
    const Json share = result_.value("machine", Json::object()).value("huge-pages", Json());
    if (!share.is_number()) return "";
    return share == 0 ? "no huge pages"
                      : fmt::format("{:.0f}% in huge pages", 100 * share.get<double>());
  }

  void add_stages() {
    const Json stages = result_.value("stages", Json::object());
    const auto stage = [&](const char* name) {
      const double seconds = stages.value(name, 0.0);
      return seconds > 0 ? format_seconds(seconds) + " " + name : "";
    };
    const Json before = result_.value("before-window", Json::object());
    const double failed =
        before.value("cycles.degenerated", 0.0) + before.value("cycles.full", 0.0);
    const std::string settling = result_.value("settling", "");
    row("Time",
        {stage("set-up"), stage("warm-up") + (settling == "settled" ? " until settled" : ""),
         value("run.seconds") > 0 ? stage("measured") : "nothing measured",
         failed > 0 ? counted(failed, "degenerated or full cycle") + " before that" : ""});
    if (settling.empty() || settling == "settled") return;
    row("Note", {fmt::format("the heap had not settled, {}, so what the window promotes and copies "
                             "may be set-up's data; give a longer --warmup",
                             settling == "too-slow" ? "as this load allocates too slowly for that"
                                                    : "though the warm-up reached its bound")});
  }

  void add_requests() {
    row("Requests",
        {say("{}", "ops.count") + say(" at {}", "ops.per-second"), say("{} missed", "ops.missed")});
    if (metrics_.contains("latency.max")) {
      row("Latency", spread_of(metrics_, "latency.", value("ops.count") + value("ops.missed")));
    }
    const Json operations = result_.value("operations", Json::object());
    if (operations.size() > 1) {
      std::vector<std::vector<std::string>> table;
      for (const auto& [name, latency] : operations.items()) {
        const double count = latency.value("count", 0.0);
        table.push_back({std::string(kLabelWidth, ' ') + name, format_number(count),
                         joined(spread_of(latency, "", count), ", ")});
      }
      text_ += columns(table, "lrl");
    }
    std::vector<std::string> figures;
    const Json named = result_.value("workload-figures", Json::object());
    for (const auto& [name, figure] : named.items()) {
      if (figure.is_number()) figures.push_back(name + " " + format_number(figure.get<double>()));
    }
    row("Workload", figures);
  }

  void add_lost_time() {
    std::vector<std::string> pauses = {"none"};
    if (value("pause.count") > 0) {
      pauses = spread_of(metrics_, "pause.", value("pause.count"));
      pauses.insert(pauses.begin(), say("{}", "pause.count") + say(" taking {}", "pause.total"));
      pauses.push_back(say("to safepoint up to {}", "safepoint.max"));
    }
    row("Pauses", pauses);
    row("Lost time",
        {value("stall.total") > 0 ? say("stalls {}", "stall.total") + say(" (max {})", "stall.max")
                                  : "no stalls",
         value("pacing.total") > 0 ? say("pacing {}", "pacing.total") : "no pacing",
         say("MMU {} of 10 ms", "mmu.10ms"), say("{} of 100 ms", "mmu.100ms")});
  }

  void add_collector() {
    std::vector<std::string> cycles;
    for (const std::string kind : {"young", "mixed", "old", "global", "degenerated", "full"}) {
      cycles.push_back(say("{} " + kind, "cycles." + kind));
    }
    row("Cycles", cycles);
    row("Failures",
        {say("{} allocation", "failures.allocation"), say("{} evacuation", "failures.evacuation"),
         say("{} promotion", "failures.promotion")});
    row("Allocated",
        {say("{}", "bytes.allocated") + say(" at {}", "bytes.allocated-per-second"),
         say("{} live", "bytes.live"), say("largest free run {}", "bytes.largest-free-run")});
    row("Evacuated", {say("{}", "bytes.evacuated"), say("{} LAB waste", "bytes.lab-waste"),
                      say("{} loaned", "bytes.loaned"),
                      counted(value("cycles.budget-limited"), "cycle") + " limited by budget"});
    if (config_.value("mode", "") == "generational") {
      row("Promoted", {say("{}", "bytes.promoted"), say("mean tenuring age {}", "tenuring.mean")});
    }
    const double marking = value("mark.objects-per-second");
    row("Cost", {say("GC CPU {}", "gc.cpu") + say(" ({} a request)", "gc.cpu-per-op"),
                 marking > 0 ? "marking " + format_number(marking / 1e6) + " M objects/s" : "",
                 say("peak RSS {}", "memory.peak-rss")});
  }

  void add_causes() {
    std::string_view label = "Causes";
    for (const Json& cause : result_.value("causes", Json::array())) {
      row(std::exchange(label, ""),
          {fmt::format("{} ({}): {}", cause.value("cause", ""),
                       counted(cause.value("cycles", 0.0), "cycle"), cause.value("advice", ""))});
    }
  }

  void add_verdict() {
    const std::string outcome = result_.value("outcome", "");
    const auto limits = static_cast<double>(result_.value("limits", Json::array()).size());
    row("Outcome",
        {outcome, result_.value("collected", true) ? "" : "nothing was collected in the window",
         outcome == "ok" && limits > 0 ? counted(limits, "limit") + " held" : "",
         result_.contains("checksum") ? "checksum " + result_.value("checksum", "") : ""});
    // Thread states and commands are not wrapped.
    for (const std::string& line : split(result_.value("message", ""), '\n')) {
      if (!line.empty()) labelled("", line);
    }
    if (outcome != "ok") labelled("Replay", result_.value("command", ""));
  }

  double value(const std::string& metric) const { return metrics_.value(metric, 0.0); }

  /// Empty if the metric was not measured.
  std::string say(std::string_view pattern, const std::string& metric) const {
    if (!metrics_.contains(metric)) return "";
    return fmt::format(fmt::runtime(pattern),
                       format_value(metric_named(metric).unit, value(metric)));
  }

  void row(std::string_view label, std::vector<std::string> parts) {
    std::erase(parts, "");
    if (!parts.empty()) labelled(label, wrapped(joined(parts, ", "), kLabelWidth));
  }

  void labelled(std::string_view label, std::string_view line) {
    text_ += fmt::format("{:{}}{}\n", label, kLabelWidth, line);
  }

  const Json& result_;
  const Json& config_;
  const Json& metrics_;
  std::string text_;
};

}  // namespace

std::string run_summary(const Json& result) { return SummaryWriter(result).write(); }

}  // namespace evaclab
