#include "heap/api/heap.hpp"

#include <fmt/core.h>

#include "heap/api/global.hpp"
#include "heap/cycle/controller.hpp"

namespace evaclab {

Heap::Heap(const HeapSettings& settings, Policies policies, EventSink& sink)
    : collector_(std::make_unique<Collector>(settings, std::move(policies), sink)),
      controller_(std::make_unique<Controller>(*collector_)) {}

Heap::Heap(std::unique_ptr<Collector> collector) : collector_(std::move(collector)) {}

Heap::~Heap() = default;

const HeapSettings& Heap::settings() const { return collector_->settings; }

HeapStatus Heap::status() const { return {collector_->occupation(), collector_->snapshot()}; }

std::vector<RegionSample> Heap::sample_regions() const {
  const RegionTable& regions = collector_->space.regions;
  std::vector<RegionSample> samples;
  samples.reserve(regions.count().count());
  const platform::Lock lock = collector_->space.lock_to_observe();
  for (const Region& region : regions.all()) samples.push_back(regions.sample(region));
  return samples;
}

Bytes Heap::allocated() const { return collector_->world.allocated(); }

Duration Heap::gc_cpu_time() const {
  return collector_->crew.cpu_time() + (controller_ ? controller_->cpu_time() : Duration{});
}

RarePathCounts Heap::rare_paths() const { return collector_->probes.counts(); }

Instant Heap::latest_release() const { return collector_->world.latest_release(); }

std::span<const std::byte> Heap::memory() const {
  const std::span<const Region> regions = collector_->space.regions.all();
  return std::as_bytes(std::span(regions.front().bottom, regions.back().end));
}

void Heap::set_patient(bool patient) { collector_->pacer.set_patient(patient); }

std::uint64_t Heap::cycles_awaited() const { return collector_->pacer.cycles_awaited(); }

std::string Heap::describe_threads() const {
  const Occupation occupation = collector_->occupation();
  return collector_->world.describe() +
         (occupation.phase ? fmt::format("collector: in phase {} of a {} cycle\n",
                                         name_of(*occupation.phase), name_of(occupation.kind))
                           : "collector: between cycles\n");
}

Bytes Heap::measure_live() {
  Errand errand{.kind = Errand::Kind::LiveSize};
  collector_->requests.submit(errand);
  return errand.live;
}

GlobalSlot::GlobalSlot(Heap& heap) : heap_(heap), slot_(heap.collector().world.add_global()) {}

GlobalSlot::~GlobalSlot() { heap_.collector().world.remove_global(slot_); }

}  // namespace evaclab
