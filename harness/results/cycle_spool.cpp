#include "harness/results/cycle_spool.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <nlohmann/json.hpp>

#include "harness/text/errors.hpp"

namespace evaclab {
namespace {

std::string spool_folder() {
  const char* const chosen = std::getenv("TMPDIR");
  return chosen == nullptr || *chosen == '\0' ? "/tmp" : chosen;
}

[[noreturn]] void refuse_spool() {
  const std::string cause = std::strerror(errno);
  throw UsageError("cannot spool cycle records to a temporary file in '" + spool_folder() +
                   "' (TMPDIR): " + cause);
}

/// Nameless, so that it goes when the process does.
std::FILE* open_spool() {
  std::string path = spool_folder() + "/evaclab-XXXXXX";
  const int descriptor = mkstemp(path.data());
  if (descriptor < 0) refuse_spool();
  unlink(path.c_str());
  return fdopen(descriptor, "w+");
}

Json phases_json(const EnumMap<Phase, Duration>& times) {
  Json json = Json::object();
  for (const Phase phase : all_of<Phase>()) {
    if (times[phase] > Duration::zero()) json[name_of(phase)] = to_seconds(times[phase]);
  }
  return json;
}

template <class Unit>
Json generations_json(const EnumMap<Generation, Quantity<Unit>>& amounts) {
  Json json;
  for (const Generation generation : all_of<Generation>()) {
    json[name_of(generation)] = amounts[generation].count();
  }
  return json;
}

Json occupancy_json(const HeapSnapshot& heap) {
  Json json;
  json["young"] = heap.young.used.count();
  json["old"] = heap.old.used.count();
  json["old-capacity"] = (heap.region_size * heap.old.capacity).count();
  json["mutator-available"] = heap.mutator_available.count();
  return json;
}

Json budget_json(const Balance& budget) {
  Json json;
  json["reserved"] = budget.reserved.count();
  json["borrowed"] = budget.borrowed.count();
  json["copied"] = budget.copied.count();
  json["wasted"] = budget.wasted.count();
  json["unclaimed"] = budget.unclaimed.count();
  json["stranded"] = budget.stranded.count();
  json["largest-share"] = budget.largest_share.count();
  json["failed-objects"] = budget.failed_objects;
  json["failed-bytes"] = budget.failed_bytes.count();
  return json;
}

Json failure_json(const Failure& failure) {
  Json json;
  json["cause"] = name_of(failure.cause);
  json["point"] = name_of(failure.point);
  json["request"] = name_of(failure.request);
  json["size"] = failure.size.count();
  return json;
}

void add_marking(Json& json, const CycleRecord& record) {
  json["marked-objects"] = record.marked_objects;
  json["marked"] = generations_json(record.marked);
  if (record.live) json["live"] = record.live->count();
  json["immediate-garbage"] = record.immediate_garbage.count();
  if (record.tenuring_threshold) json["tenuring-threshold"] = record.tenuring_threshold->count();
  if (!record.census) return;
  for (const Cohort& cohort : record.census->cohorts) {
    json["census"] += to_bytes(cohort.words).count();
  }
}

void add_evacuation(Json& json, const CycleRecord& record) {
  json["plan"] = record.plan;
  json["limited-by-budget"] = record.limited_by_budget;
  json["collected-regions"] = generations_json(record.collected_regions);
  json["collected-live"] = generations_json(record.collected_live);
  json["kept-regions"] = record.kept_regions.count();
  Bytes wasted;
  for (const Account account : all_of<Account>()) {
    json["budgets"][name_of(account)] = budget_json(record.budgets[account]);
    wasted += record.budgets[account].wasted;
  }
  json["lab-waste"] = wasted.count();
  json["loan"] = record.loan.count();
  json["evacuated"] = record.evacuated().count();
  json["promoted"] = record.promoted().count();
  json["promoted-in-place"] = record.promoted_in_place.count();
  json["garbage-promoted-in-place"] = record.garbage_promoted_in_place.count();
}

}  // namespace

CycleSpool::CycleSpool(const Measurements& run) : run_(run), file_(open_spool(), std::fclose) {
  // Unbuffered, so that a failed write is known at the record that it cut short.
  if (!file_ || std::setvbuf(file_.get(), nullptr, _IONBF, 0) != 0) refuse_spool();
}

void CycleSpool::on_phase(const PhaseEvent& event) {
  if (!is_pause(event.phase)) return;
  Duration& longest = longest_pauses_[event.cycle];
  longest = std::max(longest, event.end - event.start);
}

void CycleSpool::on_cycle(const CycleRecord& record) {
  Json json;
  json["id"] = record.id;
  json["kind"] = name_of(record.kind);
  json["measured"] = run_.measuring();
  json["start"] = run_.seconds_at(record.start);
  json["end"] = run_.seconds_at(record.end);
  json["trigger"] = record.trigger.rule;
  json["reason"] = record.trigger.reason;
  json["degenerated"] = record.degenerated;
  json["abandoned"] = record.abandoned;
  if (record.failure) json["failure"] = failure_json(*record.failure);
  json["phases"] = phases_json(record.phase_times);
  json["cpu"] = phases_json(record.phase_cpu);
  if (const auto longest = longest_pauses_.extract(record.id)) {
    json["longest-pause"] = to_seconds(longest.mapped());
  }
  json["before"] = occupancy_json(record.before);
  json["after"] = occupancy_json(record.after);
  json["largest-free-run"] = (record.after.region_size * record.after.largest_free_run).count();
  add_marking(json, record);
  add_evacuation(json, record);
  if (run_.latest.native_memory) json["native"] = run_.latest.native_memory->count();

  const std::string text = (size_.is_zero() ? "\n  " : ",\n  ") + to_text(json);
  if (std::fwrite(text.data(), 1, text.size(), file_.get()) != text.size()) refuse_spool();
  size_ += Bytes(text.size());
}

void CycleSpool::copy_to(WholeFile& file) {
  if (std::fseek(file_.get(), 0, SEEK_SET) != 0) refuse_spool();
  std::string block;
  for (Bytes left = size_; !left.is_zero(); left -= Bytes(block.size())) {
    block.resize(std::min(left, 64_KiB).count());
    if (std::fread(block.data(), 1, block.size(), file_.get()) != block.size()) refuse_spool();
    file.write(block);
  }
}

}  // namespace evaclab
