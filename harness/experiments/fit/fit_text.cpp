#include "harness/experiments/fit/fit_text.hpp"

#include <fmt/core.h>

#include <cmath>

#include "harness/model/json/documents.hpp"
#include "harness/support/strings.hpp"

namespace evaclab::fit {
namespace {

constexpr std::size_t kFitTextColumn = 12;
constexpr double kCycleTolerance = 0.15;
constexpr double kPhaseTolerance = 0.25;
constexpr double kRateTolerance = 0.15;

/// One amount a second on both sides.
struct Pairing {
  Pairing(const Fit& fit, const auto& amount)
      : logged(per_second(fit.logged, amount)),
        modelled(fit.modelled ? per_second(*fit.modelled, amount) : std::nullopt) {}

  static std::optional<double> per_second(const Footprint& footprint, const auto& amount) {
    const std::optional<double> total = std::invoke(amount, footprint);
    return total ? std::optional(*total / footprint.seconds) : std::nullopt;
  }

  std::optional<double> error() const {
    return logged > 0 && modelled ? std::optional(*modelled / *logged - 1) : std::nullopt;
  }

  std::optional<double> logged;
  std::optional<double> modelled;
};

std::string side_by_side(const Fit& fit) {
  const bool alike = fit.history.is_shenandoah();
  Table rows = {{"In a second", "Log", "Model", ""}};
  const auto row = [&](const std::string& name, const auto& amount, auto format, bool compared) {
    const Pairing pair(fit, amount);
    if (pair.logged.value_or(0) == 0 && pair.modelled.value_or(0) == 0) return;
    const auto cell = [&](std::optional<double> value) { return value ? format(*value) : "-"; };
    rows.push_back({name, cell(pair.logged), cell(pair.modelled),
                    compared && pair.error() ? fmt::format("{:+.0f}%", 100 * *pair.error()) : ""});
  };
  const auto bytes = [](double value) { return format_bytes(value); };
  const auto time = [](double value) { return format_seconds(value); };
  row("Allocated", &Footprint::allocated, bytes, true);
  row("Promoted", &Footprint::promoted, bytes, alike);
  row("Cycles", &Footprint::all_cycles, format_number, alike);
  for (const CycleKind kind : all_of<CycleKind>()) {
    const auto of_kind = [&](const Footprint& side) { return side.cycles[kind]; };
    row(fmt::format("  {}", name_of(kind)), of_kind, format_number, false);
  }
  row("  degenerated", &Footprint::degenerated, format_number, false);
  if (alike) {
    row("Phases", &Footprint::all_phases, time, true);
    for (const Work work : all_of<Work>()) {
      const auto of_work = [&](const Footprint& side) { return side.time_of(work); };
      row(fmt::format("  {}", name_of(work)), of_work, time, false);
    }
    row("Evacuated", &Footprint::evacuated, bytes, true);
    row("Pacing", &Footprint::paced, time, false);
  }
  if (!fit.modelled) return columns(rows, "lr");
  const auto [least, most] = std::ranges::minmax(fit.modelled->frequencies);
  return columns(rows, "lr") +
         fmt::format("The model's figures are means of {}, which had {} to {} cycles a second.\n",
                     counted(fit.modelled->frequencies.size(), "run"), format_number(least),
                     format_number(most));
}

std::string collector_of(const LogHistory& history) {
  const JvmSetup& jvm = history.findings.jvm;
  if (history.is_shenandoah())
    return jvm.generational == true ? "generational Shenandoah" : "Shenandoah (satb)";
  return jvm.collector ? std::string(name_of(*jvm.collector)) : "an unnamed collector";
}

std::string verdict_on(const Fit& fit) {
  std::vector<std::string> faults;
  const auto check = [&](const char* name, const auto& amount, double tolerance) {
    const double error = Pairing(fit, amount).error().value_or(0);
    if (std::abs(error) <= tolerance) return;
    faults.push_back(fmt::format("its {} {:.0f}% too {}", name, 100 * std::abs(error),
                                 error > 0 ? "high" : "low"));
  };
  if (!fit.modelled) faults.push_back("it ends as " + fit.failure);
  if (fit.live_is_a_bound) {
    faults.emplace_back(
        "its live size is only the least occupancy, which can be three times too high; give "
        "--param live-size=SIZE");
  }
  check("allocation rate is", &Footprint::allocated, kRateTolerance);
  if (fit.history.is_shenandoah()) {
    check("cycle frequency is", &Footprint::all_cycles, kCycleTolerance);
    check("phase times are", &Footprint::all_phases, kPhaseTolerance);
  }
  if (!faults.empty()) return "Do not trust this model: " + joined(faults, ", and ") + ".";
  if (!fit.history.is_shenandoah()) {
    return fmt::format(
        "Only the load is fitted. A log of {} cannot tell what Shenandoah's work would cost on "
        "that machine, so the model's cycles are a first guess.",
        collector_of(fit.history));
  }
  return "The model agrees with the log. Confirm on the JVM what it predicts for other flags.";
}

std::vector<std::string> all_unknowns(const Fit& fit) {
  std::vector<std::string> all = fit.unknowns;
  const auto requested = std::ranges::count_if(fit.history.cycles, [](const LoggedCycle& cycle) {
    return cycle.trigger == "explicit" || cycle.trigger == "metaspace";
  });
  if (requested > 0) {
    all.push_back(
        fmt::format("when the program or its class loading asks for a cycle, as it did {}; "
                    "here nothing does",
                    counted(requested, "time")));
  }
  all.emplace_back("the objects' sizes, links and stores; here they are usual ones");
  if (fit.history.findings.jvm.collector == JvmCollector::Zgc)
    all.emplace_back("sizes with 4-byte references; ZGC's are larger, and are taken as they are");
  all.emplace_back(
      fit.closed_loop
          ? "whether the program makes up for the time that pacing takes; here it does not"
          : "the requests and threads; here the load keeps to its rate, whatever holds it up");
  for (const Lack& lack : fit.history.findings.lacks) {
    if (lack.setting != "-Xlog:safepoint") all.push_back(lack.what + ": add " + lack.setting);
  }
  return all;
}

std::string labelled_text(std::string_view label, const std::string& text) {
  return fmt::format("{:{}}{}\n", label, kFitTextColumn, wrapped(text, kFitTextColumn));
}

std::string toml_line(const std::string& key, const Value& value) {
  if (const auto* truth = std::get_if<bool>(&value)) return fmt::format("{} = {}\n", key, *truth);
  const bool is_number =
      std::holds_alternative<double>(value) || std::holds_alternative<std::uint64_t>(value);
  return fmt::format("{} = {}\n", key, is_number ? spell(value) : json_text(spell(value)));
}

}  // namespace

std::string comparison_text(const Fit& fit) {
  const LogHistory& history = fit.history;
  std::string text = labelled_text(
      "Log",
      fmt::format("{}, {} in {}{}", collector_of(history),
                  counted(fit.logged.all_cycles(), "cycle"), format_seconds(history.seconds()),
                  history.shortened ? "; that is its latest part, and --warmup and --duration "
                                      "choose another"
                                    : ""));
  text +=
      labelled_text("Model", fmt::format("churn with up to {} live in {}, under {}, at --scale {}",
                                         format_bytes(fit.model->parameters.size("live-size")),
                                         format_bytes(fit.model->heap),
                                         name_of(fit.model->policy.preset), fit.model->scale));
  text += "\n" + side_by_side(fit) + "\n";
  std::string_view label = "Not logged";
  for (const std::string& unknown : all_unknowns(fit))
    text += labelled_text(std::exchange(label, ""), unknown);
  return text + "\n" + labelled_text("Verdict", verdict_on(fit));
}

std::string scenario_text(const Fit& fit) {
  const Config& model = fit.model;
  std::string text = "# " + replaced(wrapped(verdict_on(fit), 2), "\n  ", "\n# ") + "\n";
  text += toml_line("description",
                    fmt::format("Fitted to {} of a log of {}.",
                                format_seconds(fit.history.seconds()), collector_of(fit.history)));
  for (const auto& [option, list] : model.choices().options) {
    // Pasted flags have become options by now.
    if (option->repeats || !model.idleness(*option).empty()) continue;
    text += toml_line(option->name, option->domain.parse(list.back().text));
  }
  text += "\n[params]\n";
  for (const auto& [name, choice] : model.choices().parameters)
    text += toml_line(name, model->parameters.entries.at(name).value);
  std::string policies;
  for (const auto& [name, entry] : model->policy.parameters.entries) {
    if (model.idleness_of_policy_parameter(name).empty()) policies += toml_line(name, entry.value);
  }
  return text + (policies.empty() ? "" : "\n[policy-params]\n" + policies);
}

}  // namespace evaclab::fit
