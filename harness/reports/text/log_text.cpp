#include "harness/reports/text/log_text.hpp"

#include <fmt/core.h>

#include "harness/support/values.hpp"

namespace evaclab {
namespace {

/// The rest are in the JSON and on the page.
constexpr std::size_t kMostPhasesShown = 6;

std::string count_text(std::uint64_t count) { return format_number(static_cast<double>(count)); }

std::string collector_text(const JvmSetup& jvm) {
  if (!jvm.collector) return "a collector that the log does not name";
  const std::string name(name_of(*jvm.collector));
  if (jvm.collector == JvmCollector::Shenandoah && jvm.generational == false)
    return name + " (satb)";
  const bool has_modes =
      jvm.collector == JvmCollector::Shenandoah || jvm.collector == JvmCollector::Zgc;
  return has_modes && jvm.generational == true ? "generational " + name : name;
}

SummaryRow phases_row(const LogFindings& log) {
  std::vector<std::pair<LoggedPhase, PhaseTotal>> phases(log.phases.begin(), log.phases.end());
  std::ranges::stable_sort(phases, std::greater(),
                           [](const auto& phase) { return phase.second.total; });
  phases.resize(std::min(phases.size(), kMostPhasesShown));
  SummaryRow row{"Phases"};
  for (const auto& [phase, times] : phases) {
    row.parts.push_back(fmt::format("{} {}", name_of(phase), format_seconds(times.total)));
  }
  return row;
}

SummaryRow budgets_row(const BudgetTotal& total) {
  SummaryRow row{"Budgets"};
  for (const auto& [account, live] : total.live) {
    const bool limited = account == Account::Young && total.budget;
    row.parts.push_back(fmt::format("{} {}{}", name_of(account), format_bytes(live),
                                    limited ? " of " + format_bytes(*total.budget) : ""));
  }
  row.parts.push_back(fmt::format("copying freed {}", format_bytes(total.garbage)));
  row.parts.push_back(fmt::format("{} needed no copying", format_bytes(total.immediate_garbage)));
  return row;
}

}  // namespace

std::vector<SummaryRow> log_heading(const LogFindings& log, bool with_files) {
  const JvmSetup& jvm = log.jvm;
  const LogExtent& extent = log.extent;
  const auto if_any = [](std::uint64_t count, const std::string& noun) {
    return count > 0 ? counted(count, noun) : "";
  };
  std::vector<SummaryRow> rows;
  if (with_files) {
    rows.push_back(
        {"Log",
         {extent.files.size() == 1 ? extent.files.front() : counted(extent.files.size(), "file"),
          counted(extent.lines, "line"), count_text(extent.unknown_lines) + " unknown",
          if_any(extent.restarts, "restart"), if_any(extent.gaps, "gap"),
          extent.first_uptime > Duration()
              ? "from " + format_seconds(*extent.first_uptime) + " of uptime"
              : ""}});
  }
  rows.push_back({"Collector",
                  {collector_text(jvm), jvm.version.value_or(""),
                   jvm.max_heap ? format_bytes(*jvm.max_heap) + " heap" : "",
                   jvm.region_size ? "regions of " + format_bytes(*jvm.region_size) : "",
                   if_any(jvm.cpus.value_or(0), "CPU"),
                   if_any(jvm.parallel_workers.value_or(0), "parallel worker"),
                   if_any(jvm.concurrent_workers.value_or(0), "concurrent worker")}});
  return rows;
}

std::vector<SummaryRow> log_details(const LogFindings& log) {
  std::vector<SummaryRow> rows = {{"Triggers"}, phases_row(log)};
  for (const auto& [name, cycles] : log.triggers.entries) {
    rows.front().parts.push_back(count_text(cycles) + " " + name);
  }
  if (const auto& used = log.occupancy) {
    rows.push_back(
        {"Occupancy",
         {"peak " + format_bytes(used->peak),
          fmt::format("after a cycle {} on average and at least {}", format_bytes(used->mean_after),
                      format_bytes(used->least_after))}});
  }
  if (log.budgets) rows.push_back(budgets_row(*log.budgets));
  SummaryRow& ages = rows.emplace_back(SummaryRow{"Ages"});
  for (const AgeRow& row : log.ages) {
    ages.parts.push_back(
        fmt::format("{}: {}{}", row.age.count(), format_bytes(row.bytes),
                    row.mortality ? fmt::format(" ({:.0f}% died)", 100 * *row.mortality) : ""));
  }
  return rows;
}

std::vector<SummaryRow> pathology_rows(const std::vector<Pathology>& pathologies) {
  std::vector<SummaryRow> rows;
  rows.reserve(pathologies.size());
  std::string_view label = "Pathology";
  for (const Pathology& found : pathologies) {
    rows.push_back({std::exchange(label, ""),
                    {fmt::format("{}: {}; {}", found.name, found.evidence, found.advice)}});
  }
  return rows;
}

std::vector<SummaryRow> log_warnings(const LogFindings& log) {
  std::vector<SummaryRow> rows = pathology_rows(log.pathologies);
  std::string_view label = "Not logged";
  for (const Lack& lack : log.lacks) {
    rows.push_back(
        {std::exchange(label, ""), {fmt::format("{}: add {}", lack.what, lack.setting)}});
  }
  return rows;
}

}  // namespace evaclab
