#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "heap/api/heap.hpp"
#include "heap/api/parked.hpp"
#include "mutators/workload.hpp"

namespace evaclab::testing {

using Given = std::map<std::string, ParameterValue>;

constexpr ParameterValue whole(std::uint64_t count) { return count; }

struct Conditions {
  Bytes heap = 8_MiB;
  unsigned threads = 1;
  std::uint64_t seed = 1;
  Mode mode = Mode::Generational;
  /// Collects without a break, moves all that it can and verifies every phase.
  bool harsh = true;
  double rate = 0;
  ObjectLayout layout;
};

/// A heap and a mutator for the calling thread.
class Bench : private EventSink {
 public:
  explicit Bench(const Conditions& conditions = {});

  Mutator& mutator() { return mutator_; }
  Bytes live_bytes();
  std::uint64_t live_objects();
  std::uint64_t cycles() const { return cycles_.load(); }

  /// Runs `body` on so many threads, each with a mutator of its own, and rethrows what any threw.
  void on_threads(unsigned threads, const std::function<void(Mutator&, unsigned)>& body);

 private:
  void on_cycle(const CycleRecord& record) override;
  void on_corruption(std::string_view what) override;

  platform::Atomic<std::uint64_t> cycles_{0};
  platform::Atomic<std::uint64_t> globally_marked_{0};
  Heap heap_;
  Mutator mutator_;
};

WorkloadType workload_named(const std::string& name);
Parameters resolved(const std::string& workload, const Given& given,
                    const Conditions& conditions = {});
/// The parameters, as if the user had given them all.
Given all_given(const Parameters& parameters);

/// A workload that is set up, and driven in a closed loop.
class Trial {
 public:
  Trial(const std::string& workload, const Given& given, const Conditions& conditions = {});

  Bench& bench() { return bench_; }
  Workload& workload() { return *workload_; }
  double rate() const { return context_.rate; }
  /// How often each operation was done, by name. Counted only with one thread.
  const std::map<std::string, std::uint64_t>& done() const { return done_; }

  /// Serves the first `ops` requests, audits, and returns the checksum.
  std::uint64_t run(std::uint64_t ops);
  /// Serves one thread's requests from `first` to before `end`.
  void drive(Client& client, std::uint64_t first, std::uint64_t end);

 private:
  WorkloadType type_;
  WorkloadContext context_;
  Bench bench_;
  std::unique_ptr<Workload> workload_;
  std::map<std::string, std::uint64_t> done_;
};

}  // namespace evaclab::testing
