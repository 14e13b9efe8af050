#include "tests/mutators/in_process/bench.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <future>
#include <vector>

#include "heap/base/random.hpp"
#include "policies/registry.hpp"

namespace evaclab::testing {
namespace {

HeapSettings heap_settings_for(const Conditions& conditions) {
  return {.size = conditions.heap,
          .region_size = default_region_size(conditions.heap),
          .mode = conditions.mode,
          .verify = conditions.harsh,
          .layout = conditions.layout};
}

Policies policies_for(const Conditions& conditions) {
  PolicySettings settings = preset_settings(Preset::Genshen, conditions.mode);
  if (conditions.harsh) settings.heuristic = Heuristic::Aggressive;
  return make_policies(settings, heap_settings_for(conditions));
}

WorkloadContext context_for(const Conditions& conditions) {
  return {.heap = conditions.heap,
          .region_size = default_region_size(conditions.heap),
          .threads = conditions.threads,
          .seed = conditions.seed,
          .rate = conditions.rate,
          .layout = conditions.layout};
}

}  // namespace

Bench::Bench(const Conditions& conditions)
    : heap_(heap_settings_for(conditions), policies_for(conditions), *this),
      mutator_(heap_, "test") {}

Bytes Bench::live_bytes() {
  const Parked parked(mutator_);
  return heap_.measure_live();
}

std::uint64_t Bench::live_objects() {
  // The second waits until the first has been reported.
  mutator_.collect();
  mutator_.collect();
  return globally_marked_.load();
}

void Bench::on_threads(unsigned threads, const std::function<void(Mutator&, unsigned)>& body) {
  const Parked parked(mutator_);
  std::vector<std::future<void>> running;
  running.reserve(threads);
  for (unsigned thread = 0; thread < threads; ++thread) {
    running.push_back(std::async(std::launch::async, [&, thread] {
      Mutator mutator(heap_, "worker");
      body(mutator, thread);
    }));
  }
  for (std::future<void>& each : running) each.get();
}

void Bench::on_cycle(const CycleRecord& record) {
  cycles_.fetch_add(1);
  if (record.kind == CycleKind::Global) globally_marked_.store(record.marked_objects);
}

void Bench::on_corruption(std::string_view what) { ADD_FAILURE() << what; }

WorkloadType workload_named(const std::string& name) {
  const std::vector<WorkloadType> types = built_in_workloads();
  return *std::ranges::find(types, name, &WorkloadType::name);
}

Parameters resolved(const std::string& workload, const Given& given, const Conditions& conditions) {
  const WorkloadType type = workload_named(workload);
  Parameters parameters;
  for (const Parameter& each : type.parameters)
    parameters.entries[each.name] = {each.default_value};
  for (const auto& [name, value] : given) parameters.entries.at(name) = {value, true};
  type.resolve(parameters, context_for(conditions));
  return parameters;
}

Given all_given(const Parameters& parameters) {
  Given given;
  for (const auto& [name, entry] : parameters.entries) given[name] = entry.value;
  return given;
}

Trial::Trial(const std::string& workload, const Given& given, const Conditions& conditions)
    : type_(workload_named(workload)), context_(context_for(conditions)), bench_(conditions) {
  const Parameters parameters = resolved(workload, given, conditions);
  if (context_.rate == 0) context_.rate = type_.default_rate(parameters);
  workload_ = type_.set_up(bench_.mutator(), parameters, context_);
}

void Trial::drive(Client& client, std::uint64_t first, std::uint64_t end) {
  const auto count = [&](Operation operation) {
    const std::string& name = type_.operations.at(static_cast<std::size_t>(operation));
    if (context_.threads == 1) ++done_[name];
  };
  for (std::uint64_t number = first; number < end; number += context_.threads) {
    const Duration due =
        workload_->reschedule(from_seconds(static_cast<double>(number) / context_.rate));
    while (client.next_follow_up().value_or(Duration::max()) <= due) count(client.follow_up());
    count(client.serve({number, due}));
  }
}

std::uint64_t Trial::run(std::uint64_t ops) {
  platform::Atomic<std::uint64_t> sum{0};
  bench_.on_threads(context_.threads, [&](Mutator& mutator, unsigned thread) {
    const std::unique_ptr<Client> client = workload_->make_client(mutator, thread);
    drive(*client, thread, ops);
    sum.fetch_add(client->checksum());
  });
  return fold(sum.load(), workload_->audit(bench_.mutator()));
}

}  // namespace evaclab::testing
