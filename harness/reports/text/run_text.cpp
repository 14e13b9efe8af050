#include <fmt/core.h>

#include "harness/reports/text/log_text.hpp"
#include "harness/reports/text/text.hpp"
#include "harness/support/values.hpp"

namespace evaclab {
namespace {

constexpr std::size_t kLabelWidth = 12;

/// "p50 1 ms", ... as far as `count` samples support them, then the maximum.
std::vector<std::string> spread_of(const std::array<std::optional<double>, 3>& percentiles,
                                   double most, double count) {
  std::vector<std::string> parts;
  for (std::size_t i = 0; const double percent : {50.0, 99.0, 99.9}) {
    const std::optional<double> seconds = percentiles[i++];
    if (seconds && percentile_is_meaningful(percent, count))
      parts.push_back(fmt::format("p{} {}", percent, format_seconds(*seconds)));
  }
  parts.push_back("max " + format_seconds(most));
  return parts;
}

class SummaryWriter {
 public:
  explicit SummaryWriter(const RunResult& result)
      : result_(result), config_(result.config), metrics_(result.metrics) {}

  std::string write() && {
    if (!result_.is_log_alone()) add_heading();
    if (result_.log) add_rows(log_heading(*result_.log, result_.is_log_alone()));
    if (result_.stages) add_stages(*result_.stages);
    if (value(metric::kRunSeconds) > 0 || result_.log) {
      text_ += '\n';
      add_requests();
      add_lost_time();
      add_collector();
      if (result_.log) add_rows(log_details(*result_.log));
      add_causes();
      add_rows(pathology_rows(result_.pathologies));
      if (result_.log) add_rows(log_warnings(*result_.log));
    }
    text_ += '\n';
    add_verdict();
    return std::move(text_);
  }

 private:
  void add_heading() {
    const std::string loop = config_.rate > 0
                                 ? "open loop at " + format_value(Unit::PerSecond, *config_.rate)
                                 : "closed loop";
    row("Load", {config_.workload, config_.threads ? counted(*config_.threads, "thread") : "",
                 config_.rate ? loop : "", fmt::format("seed {}", config_.seed)});
    if (result_.log) return;
    const bool collected = config_.mode != Mode::None;
    row("Heap",
        {config_.heap ? format_bytes(*config_.heap) : "", collected ? "" : "never collected",
         collected && config_.mode ? std::string(name_of(*config_.mode)) : "",
         collected && config_.preset ? "preset " + *config_.preset : "",
         collected && config_.gc_threads ? counted(*config_.gc_threads, "GC thread") : "",
         config_.verify == true ? "verified" : "", huge_pages()});
    if (config_.unverified) row("Caution", {*config_.unverified});
    if (!result_.simulated) return;
    row("Simulated",
        {config_.cores ? counted(*config_.cores, "core") : "", costs(), scale(),
         "all times are virtual", result_.event_hash ? "event hash " + *result_.event_hash : ""});
  }

  std::string costs() const {
    const auto* words = std::get_if<std::string>(config_.options.find("costs"));
    if (words == nullptr) return "";
    return words->find(' ') == std::string::npos ? *words + " costs" : "costs of its own";
  }

  std::string scale() const {
    const auto* parts = std::get_if<std::uint64_t>(config_.options.find("scale"));
    return parts != nullptr && *parts > 1 ? fmt::format("at 1/{} of the size", *parts) : "";
  }

  std::string huge_pages() const {
    if (!result_.machine || !result_.machine->huge_pages) return "";
    const double share = *result_.machine->huge_pages;
    return share == 0 ? "no huge pages" : fmt::format("{:.0f}% in huge pages", 100 * share);
  }

  void add_stages(const Stages& stages) {
    const auto stage = [](Duration length, const std::string& name) {
      return length > Duration::zero() ? format_seconds(length) + " " + name : "";
    };
    const Metrics& before = result_.before_window;
    const double failed =
        before[metric::kDegeneratedCycles].value_or(0) + before[metric::kFullCycles].value_or(0);
    const bool settled = result_.settling == SettlingEnd::Settled;
    row("Time",
        {stage(stages.set_up, "set-up"),
         stage(stages.warm_up, settled ? "warm-up until settled" : "warm-up"),
         value(metric::kRunSeconds) > 0 ? stage(stages.measured, "measured") : "nothing measured",
         failed > 0 ? counted(failed, "degenerated or full cycle") + " before that" : ""});
    if (!result_.settling || settled) return;
    row("Note", {fmt::format("the heap had not settled, {}, so what the window promotes and copies "
                             "may be set-up's data; give a longer --warmup",
                             result_.settling == SettlingEnd::TooSlow
                                 ? "as this load allocates too slowly for that"
                                 : "though the warm-up reached its bound")});
  }

  void add_requests() {
    using namespace metric;
    row("Requests",
        {say("{}", kOpsCount) + say(" at {}", kThroughput), say("{} missed", kOpsMissed)});
    if (metrics_[kLatencyMax]) {
      row("Latency",
          spread_of({metrics_[kLatencyP50], metrics_[kLatencyP99], metrics_[kLatencyP999]},
                    value(kLatencyMax), value(kOpsCount) + value(kOpsMissed)));
    }
    Table operations;
    for (const auto& [name, latency] : result_.operations.entries) {
      const auto count = static_cast<double>(latency.count);
      const auto spread =
          spread_of({to_seconds(latency.p50), to_seconds(latency.p99), to_seconds(latency.p99_9)},
                    to_seconds(latency.max), count);
      operations.push_back(
          {std::string(kLabelWidth, ' ') + name, format_number(count), joined(spread, ", ")});
    }
    if (operations.size() > 1) text_ += columns(operations, "lrl");
    std::vector<std::string> figures;
    for (const auto& [name, figure] : result_.workload_figures.entries) {
      if (figure && std::isfinite(*figure)) figures.push_back(name + " " + format_number(*figure));
    }
    row("Workload", figures);
  }

  void add_lost_time() {
    using namespace metric;
    std::vector<std::string> pauses = {"none"};
    if (value(kPauseCount) > 0) {
      pauses = spread_of({metrics_[kPauseP50], metrics_[kPauseP99], metrics_[kPauseP999]},
                         value(kPauseMax), value(kPauseCount));
      pauses.insert(pauses.begin(), say("{}", kPauseCount) + say(" taking {}", kPauseTotal));
      pauses.push_back(say("to safepoint up to {}", kSafepointMax));
    }
    if (metrics_[kPauseCount]) row("Pauses", pauses);
    row("Lost time",
        {metrics_[kStallTotal] == 0 ? "no stalls"
                                    : say("stalls {}", kStallTotal) + say(" (max {})", kStallMax),
         metrics_[kPacingTotal] == 0 ? "no pacing" : say("pacing {}", kPacingTotal),
         say("MMU {} of 10 ms", kMmu10ms), say("{} of 100 ms", kMmu100ms)});
  }

  void add_collector() {
    using namespace metric;
    row("Cycles", {say("{} young", kYoungCycles), say("{} mixed", kMixedCycles),
                   say("{} old", kOldCycles), say("{} global", kGlobalCycles),
                   say("{} degenerated", kDegeneratedCycles), say("{} full", kFullCycles)});
    row("Failures",
        {say("{} allocation", kAllocationFailures), say("{} evacuation", kEvacuationFailures),
         say("{} promotion", kPromotionFailures)});
    const bool estimated = result_.log && result_.log->live_basis == LiveBasis::Occupancy;
    row("Allocated", {say("{}", kAllocated) + say(" at {}", kAllocationRate),
                      estimated ? say("about {} live", kLive) : say("{} live", kLive),
                      say("largest free run {}", kLargestFreeRun)});
    row("Evacuated",
        {say("{}", kEvacuated), say("{} LAB waste", kLabWaste), say("{} loaned", kLoaned),
         metrics_[kBudgetLimitedCycles]
             ? counted(value(kBudgetLimitedCycles), "cycle") + " limited by budget"
             : ""});
    // A JVM's own flags may have chosen the mode.
    if (config_.mode.value_or(Mode::Generational) == Mode::Generational)
      row("Promoted", {say("{}", kPromoted), say("mean tenuring age {}", kTenuringMean)});
    row("Cost", {say("GC CPU {}", kGcCpu) + say(" ({} a request)", kGcCpuPerOp),
                 value(kMarkingSpeed) > 0
                     ? "marking " + format_number(value(kMarkingSpeed) / 1e6) + " M objects/s"
                     : "",
                 say("peak RSS {}", kPeakRss)});
  }

  void add_causes() {
    std::string_view label = "Causes";
    for (const Cause& cause : result_.causes) {
      row(std::exchange(label, ""), {fmt::format("{} ({}): {}", name_of(cause.cause),
                                                 counted(cause.cycles, "cycle"), cause.advice)});
    }
  }

  void add_verdict() {
    const bool passed = result_.outcome == Outcome::Ok;
    row("Outcome",
        {std::string(name_of(result_.outcome)),
         result_.collected == false ? "nothing was collected in the window" : "",
         passed && !result_.limits.empty() ? counted(result_.limits.size(), "limit") + " held" : "",
         result_.checksum ? "checksum " + *result_.checksum : ""});
    // Thread states and commands are not wrapped.
    for (const std::string& line : split(result_.message.value_or(""), '\n')) {
      if (!line.empty()) labelled("", line);
    }
    if (!passed && !result_.is_log_alone()) labelled("Replay", result_.command);
  }

  double value(Metric metric) const { return metrics_[metric].value_or(0); }

  /// Empty if the metric was not measured.
  std::string say(fmt::format_string<std::string> pattern, Metric metric) const {
    return metrics_[metric] ? fmt::format(pattern, metric.format(metrics_[metric])) : "";
  }

  void row(std::string_view label, std::vector<std::string> parts) {
    std::erase(parts, "");
    if (!parts.empty()) labelled(label, wrapped(joined(parts, ", "), kLabelWidth));
  }

  void add_rows(const std::vector<SummaryRow>& rows) {
    for (const auto& [label, parts] : rows) row(label, parts);
  }

  void labelled(std::string_view label, std::string_view line) {
    text_ += fmt::format("{:{}}{}\n", label, kLabelWidth, line);
  }

  const RunResult& result_;
  const RecordedSettings& config_;
  const Metrics& metrics_;
  std::string text_;
};

}  // namespace

std::string text_of(const RunResult& result) { return SummaryWriter(result).write(); }

}  // namespace evaclab
