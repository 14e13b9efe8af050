#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "harness/model/cost_kinds.hpp"
#include "harness/model/json/documents.hpp"
#include "harness/model/json/log_mapping.hpp"
#include "harness/model/json/run_mapping.hpp"
#include "harness/support/files.hpp"

namespace evaclab {

EVACLAB_FIELDS(Balance, reserved, borrowed, copied, wasted, unclaimed, stranded, largest_share,
               failed_objects, failed_bytes)
EVACLAB_FIELDS(Failure, cause, point, request, size)
EVACLAB_FIELDS(CycleRecord, id, kind, degenerated, abandoned, failure, marked_objects, marked, live,
               immediate_garbage, tenuring_threshold, plan, limited_by_budget, collected_regions,
               collected_live, kept_regions, budgets, loan, promoted_in_place,
               garbage_promoted_in_place)

namespace {

[[noreturn]] void refuse_spool() {
  const std::string cause = std::strerror(errno);
  throw UsageError("cannot spool cycle records to a temporary file in '" + temporary_root() +
                   "' (TMPDIR): " + cause);
}

std::FILE* open_spool() {
  const int descriptor = open_nameless_file();
  if (descriptor < 0) refuse_spool();
  return fdopen(descriptor, "w+");
}

std::map<Phase, Duration> phases_that_ran(const EnumMap<Phase, Duration>& times) {
  std::map<Phase, Duration> ran;
  for (const Phase phase : all_of<Phase>()) {
    if (times[phase] > Duration::zero()) ran[phase] = times[phase];
  }
  return ran;
}

Json occupancy_json(const HeapSnapshot& heap) {
  return {{"young", heap.young.used},
          {"old", heap.old.used},
          {"old-capacity", heap.region_size * heap.old.capacity},
          {"mutator-available", heap.mutator_available}};
}

/// Keeps the cycle records in a temporary file, so that their number does not cost memory.
class ResultWriter final : public RunListener {
 public:
  explicit ResultWriter(std::string path)
      : path_(std::move(path)), spool_(open_spool(), std::fclose) {
    // Unbuffered, so that a failed write is known at the record that it cut short.
    if (!spool_ || std::setvbuf(spool_.get(), nullptr, _IONBF, 0) != 0) refuse_spool();
  }

  void on_sample(const Sample& sample) override { native_ = sample.native_memory; }

  void on_phase(const PhaseEvent& event) override {
    if (!is_pause(event.phase)) return;
    Duration& longest = longest_pauses_[event.cycle];
    longest = std::max(longest, event.end - event.start);
  }

  void on_cycle(const CycleRecord& record) override { spool(cycle_json(record)); }
  void on_logged_cycle(const LoggedCycle& cycle) override { spool(logged_cycle_json(cycle)); }

  void on_result(const RunResult& result) override {
    WholeFile file(path_);
    file.write("{\n");
    // A line for each key and each cycle suits grep, diff and editors.
    const Json json = result;
    for (const auto& [key, value] : json.items())
      file.write(fmt::format(" {}: {},\n", to_text(key), to_text(value)));
    file.write(" \"cycles\": [");
    copy_spool_to(file);
    file.write("]\n}\n");
    file.commit();
    // Only now, since a result without its later cycles is better than none.
    errno = spool_error_;
    if (spool_error_ != 0) refuse_spool();
  }

 private:
  void spool(const Json& cycle) {
    if (spool_error_ != 0) return;
    const std::string text = (size_.is_zero() ? "\n  " : ",\n  ") + to_text(cycle);
    if (std::fwrite(text.data(), 1, text.size(), spool_.get()) == text.size()) {
      size_ += Bytes(text.size());
    } else {
      spool_error_ = errno;
    }
  }

  Json cycle_json(const CycleRecord& record) {
    Json json = {{"id", record.id},
                 {"kind", record.kind},
                 {"measured", measuring()},
                 {"start", since_start(record.start)},
                 {"end", since_start(record.end)},
                 {"trigger", record.trigger.rule},
                 {"reason", record.trigger.reason},
                 {"phases", phases_that_ran(record.phase_times)},
                 {"cpu", phases_that_ran(record.phase_cpu)},
                 {"before", occupancy_json(record.before)},
                 {"after", occupancy_json(record.after)},
                 {"largest-free-run", record.after.region_size * record.after.largest_free_run},
                 {"evacuated", record.evacuated()},
                 {"promoted", record.promoted()}};
    put_fields(json, record);
    Bytes wasted;
    for (const Balance& budget : record.budgets.values) wasted += budget.wasted;
    json["lab-waste"] = wasted;
    if (const auto longest = longest_pauses_.extract(record.id))
      json["longest-pause"] = longest.mapped();
    put_field(json, "census", census_bytes(record));
    put_field(json, "native", native_);
    for (const Cost kind : all_of<Cost>()) {
      if (record.work[kind] > 0 && about(kind).part != CostPart::Mutator)
        json["work"][name_of(kind)] = record.work[kind];
    }
    return json;
  }

  void copy_spool_to(WholeFile& file) {
    if (std::fseek(spool_.get(), 0, SEEK_SET) != 0) refuse_spool();
    std::string block;
    for (Bytes left = size_; !left.is_zero(); left -= Bytes(block.size())) {
      block.resize(std::min(left, 64_KiB).count());
      if (std::fread(block.data(), 1, block.size(), spool_.get()) != block.size()) refuse_spool();
      file.write(block);
    }
  }

  std::string path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> spool_;
  /// Of the records that were spooled whole.
  Bytes size_;
  int spool_error_ = 0;
  std::optional<Bytes> native_;
  /// Of cycles under way: an old marking spans young cycles.
  std::map<CycleId, Duration> longest_pauses_;
};

}  // namespace

std::unique_ptr<RunListener> result_writer(const std::string& path) {
  return std::make_unique<ResultWriter>(path);
}

}  // namespace evaclab
