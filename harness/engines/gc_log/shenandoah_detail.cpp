#include "harness/engines/gc_log/shenandoah_detail.hpp"

#include "harness/engines/gc_log/parser.hpp"

namespace evaclab::jvm_log {
namespace {

LoggedPlan& plan_of(LoggedCycle& cycle) { return cycle.plan ? *cycle.plan : cycle.plan.emplace(); }

/// "12425K (93%), Immediate: 3072K (23%), CSet: 9353K (70%)", or "5M (8% of total), 0M CSet" with
/// the immediate garbage on a line of its own.
void read_garbage(Text text, LoggedPlan& plan) {
  const auto collectable = eat_size(text);
  if (!collectable) return;
  const auto immediate = size_in(after(text, "Immediate:"));
  plan.immediate_garbage = immediate.value_or(Bytes());
  plan.garbage = size_in(after(text, "CSet:")).value_or(immediate ? Bytes() : *collectable);
  // The percentage is truncated, which matters too much when it is small. It is above 100 when
  // old regions join a young collection set.
  const std::uint64_t percent = count_in(after(text, "(")).value_or(0);
  if (immediate && percent >= 5) {
    const double middle = static_cast<double>(percent) + (percent == 100 ? 0 : 0.5);
    plan.garbage_found = collectable->scaled(100 / middle);
  }
}

/// "GCU: 32.1%, MU: 4.2% during period of 0.124s". The share is of all the JVM's processors.
void read_cpu_share(Text text, const JvmSetup& setup, LoggedCycle& cycle) {
  const auto percent = time_in(after(text, "GCU:"), std::chrono::seconds(1));
  const auto period = time_in(after(text, "during period of"), std::chrono::seconds(1));
  if (!percent || !period || !setup.cpus) return;
  const double seconds = to_seconds(*percent) / 100 * to_seconds(*period) * *setup.cpus;
  if (seconds > to_seconds(kLongestTime)) return;
  if (!cycle.cpu) cycle.cpu.emplace();
  add_time(*cycle.cpu, from_seconds(seconds));
}

bool read_plan(Text text, LoggedCycle& cycle) {
  if (eat(text, "Adaptive CSet Selection")) {
    // A generational heap's global cycle takes free regions beyond the limit that it prints.
    const Text limit = after(text, "Max ");
    if (!has(text, "for GLOBAL")) plan_of(cycle).budget = size_in(after(limit, ":"));
  } else if (eat(text, "Collectable Garbage:")) {
    read_garbage(text, plan_of(cycle));
  } else if (eat(text, "Immediate Garbage:")) {
    plan_of(cycle).immediate_garbage = size_in(text).value_or(Bytes());
  } else if (eat(text, "Evacuation Targets:")) {
    plan_of(cycle).live = {{size_in(after(text, "YOUNG:")), size_in(after(text, "PROMOTE:")),
                            size_in(after(text, "OLD:"))}};
  } else if (eat(text, "Pacer for Evacuation. Used CSet:")) {
    LoggedPlan& plan = plan_of(cycle);
    if (const auto used = size_in(text); used && !plan.live[Account::Young]) {
      plan.live[Account::Young] = used->minus_or_zero(plan.garbage);
    }
  } else if (eat(text, "Planning to promote in place")) {
    const auto humongous = count_in(text);
    const auto regular = count_in(after(text, " and"));
    if (humongous && regular) plan_of(cycle).promoted_in_place = RegionCount(*humongous + *regular);
  } else {
    return false;
  }
  return true;
}

}  // namespace

bool read_shenandoah_detail(Text text, const JvmSetup& setup, LoggedCycle& cycle) {
  if (text.starts_with("- age")) {
    // The table under gc+stats looks alike, but is by the age of regions.
    if (has(text, "prev")) read_cohort(text, cycle);
  } else if (eat(text, "New tenuring threshold")) {
    if (const auto age = count_in(text); age && *age <= 16) cycle.tenuring_threshold = Age(*age);
  } else if (text.starts_with("Promotion failed")) {
    cycle.failed_promotion = true;
  } else if (text.starts_with("At end of ") && has(text, "GCU:")) {
    read_cpu_share(text, setup, cycle);
  } else {
    return read_plan(text, cycle);
  }
  return true;
}

}  // namespace evaclab::jvm_log
