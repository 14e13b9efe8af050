#include "harness/model/settings.hpp"

#include "harness/support/strings.hpp"
#include "harness/support/values.hpp"

namespace evaclab {

InjectedFault InjectedFault::parse(std::string_view text) {
  const auto [name, probability] = split_assignment(text);
  return {*enum_named<Fault>(spell(Domain::one_of<Fault>().parse(name))),
          std::get<double>(Domain::number(0, 1).parse(probability))};
}

ObjectLayout RunSettings::object_layout() const {
  return ObjectLayout::of(layout, compressed_refs && heap <= kLargestCompressedJvmHeap);
}

HeapSettings RunSettings::heap_settings() const {
  HeapSettings settings{.size = heap,
                        .region_size = region_size,
                        .mode = mode,
                        .gc_threads = gc_threads,
                        .parallel_gc_threads = parallel_gc_threads,
                        .census = census,
                        .verify = verify,
                        .seed = seed,
                        .layout = object_layout()};
  for (const auto& [fault, probability] : faults) settings.faults[fault] = probability;
  return suited_to(policy, settings);
}

}  // namespace evaclab
