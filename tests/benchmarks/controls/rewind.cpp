// The benchmark's control for allocation: the built-in workloads, with their own machine code, in
// a nursery that is reused without ever being collected. Run it with `--mode none`. It is sound
// only while no object that a request makes is used after a whole nursery of later ones.

#include <algorithm>
#include <span>
#include <utility>

#include "mutators/plugin.hpp"

namespace evaclab {
namespace {

class RewindingClient : public Client {
 public:
  RewindingClient(Mutator& mutator, std::unique_ptr<Client> client, Words nursery)
      : mutator_(mutator),
        client_(std::move(client)),
        nursery_(mutator.make_array<HeapWord>(nursery.count())->values()),
        rest_(nursery_) {}

  Operation serve(const Request& request) override {
    if (rest_.size() < largest_request_) rest_ = nursery_;
    // Relaxed: nothing pauses a heap that never collects.
    HeapWord* const own_limit = mutator_.limit.load(std::memory_order_relaxed);
    HeapWord* const own_top = std::exchange(mutator_.top, rest_.data());
    HeapWord* const end = std::to_address(rest_.end());
    mutator_.limit.store(end, std::memory_order_relaxed);

    const Operation operation = client_->serve(request);

    check(mutator_.limit.load(std::memory_order_relaxed) == end, "a request outgrew the nursery");
    const std::size_t used = distance(rest_.data(), std::exchange(mutator_.top, own_top)).count();
    mutator_.limit.store(own_limit, std::memory_order_relaxed);
    largest_request_ = std::max(largest_request_, used);
    rest_ = rest_.subspan(used);
    return operation;
  }

  std::uint64_t checksum() const override { return client_->checksum(); }

 private:
  Mutator& mutator_;
  std::unique_ptr<Client> client_;
  std::span<HeapWord> nursery_;
  std::span<HeapWord> rest_;
  std::size_t largest_request_ = 0;
};

class Rewinding : public Workload {
 public:
  Rewinding(std::unique_ptr<Workload> workload, Bytes heap)
      : workload_(std::move(workload)), nursery_(to_words(heap / 2)) {}

  std::unique_ptr<Client> make_client(Mutator& mutator, unsigned thread) override {
    return std::make_unique<RewindingClient>(mutator, workload_->make_client(mutator, thread),
                                             nursery_);
  }
  std::uint64_t audit(Mutator& mutator) override { return workload_->audit(mutator); }

 private:
  std::unique_ptr<Workload> workload_;
  Words nursery_;
};

}  // namespace
}  // namespace evaclab

void evaclab_add_workloads(std::vector<evaclab::WorkloadType>& workloads) {
  using namespace evaclab;
  for (WorkloadType& type : built_in_workloads()) {
    if (type.name != "cache" && type.name != "trees") continue;
    type.name += "-rewinding";
    type.set_up = [set_up = type.set_up](Mutator& mutator, const Parameters& parameters,
                                         const WorkloadContext& context) {
      return std::make_unique<Rewinding>(set_up(mutator, parameters, context), context.heap);
    };
    workloads.push_back(std::move(type));
  }
}
