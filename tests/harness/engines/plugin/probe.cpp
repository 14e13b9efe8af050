// A workload whose every request is known in advance, and which goes wrong on demand.

#include <csignal>
#include <fstream>
#include <stdexcept>

#include "heap/api/heap.hpp"
#include "heap/api/parked.hpp"
#include "mutators/plugin.hpp"

namespace evaclab {
namespace {

/// 64 bytes with its header.
void make_object(Mutator& mutator) { mutator.make_array<std::uint64_t>(7); }

void wait(Mutator& mutator, Duration time) {
  const Parked parked(mutator);
  platform::sleep_until(platform::now() + time);
}

std::size_t recurse(const volatile char* caller, std::size_t depth) {
  const volatile char frame[512] = {*caller};
  return depth == 0 ? 0 : recurse(frame, depth - 1) + static_cast<std::size_t>(frame[1]);
}

void cause_trouble(Mutator& mutator, const Parameters& parameters) {
  if (const auto& file = parameters.get<std::string>("touch"); !file.empty()) std::ofstream{file};
  const auto& trouble = parameters.get<std::string>("trouble");
  if (trouble == "hiccup") wait(mutator, parameters.get<Duration>("hiccup"));
  if (trouble == "corruption") fail("the probe found damage");
  if (trouble == "exception") throw std::logic_error("the probe gave up");
  if (trouble == "refusal") throw BadParameters("the probe cannot do that");
  if (trouble == "segfault") std::raise(SIGSEGV);
  if (trouble == "abort") std::abort();
  if (trouble == "overflow") Mutator::compute(recurse("", std::size_t{1} << 30U));
  if (trouble == "hoard") mutator.make_array<char>(mutator.heap().settings().size.count());
  while (trouble == "spin") {
    mutator.poll();
    Mutator::compute(1000);
  }
  if (trouble == "deadlock") {
    const Parked parked(mutator);
    platform::Mutex mutex;
    platform::Lock lock(mutex);
    for (platform::Condition never;;) never.wait(lock);
  }
  if (trouble == "helper") {
    const Parked parked(mutator);
    platform::Thread("helper", [&] {
      Mutator helper(mutator.heap(), "helper");
      for (int i = 0; i < 1000; ++i) make_object(helper);
    }).join();
  }
}

class ProbeClient final : public Client {
 public:
  ProbeClient(Mutator& mutator, const Parameters& parameters)
      : mutator_(mutator), parameters_(parameters) {}

  Operation serve(const Request& request) override {
    if (request.number == parameters_.count("at")) cause_trouble(mutator_, parameters_);
    make_object(mutator_);
    Mutator::compute(static_cast<std::uint64_t>(parameters_.get<Duration>("work").count()));
    sum_ += request.number;
    if (request.number % 10 == 0) echo_ = request.scheduled + std::chrono::microseconds(1);
    return static_cast<Operation>(request.number % 2);
  }

  std::optional<Duration> next_follow_up() const override { return echo_; }
  Operation follow_up() override {
    echo_.reset();
    return Operation{2};
  }

  std::uint64_t checksum() const override { return sum_; }

 private:
  Mutator& mutator_;
  const Parameters& parameters_;
  std::optional<Duration> echo_;
  std::uint64_t sum_ = 0;
};

class Probe final : public Workload {
 public:
  Probe(Mutator& mutator, const Parameters& parameters, const WorkloadContext& /*context*/)
      : parameters_(parameters) {
    if (parameters.get<bool>("in-set-up")) cause_trouble(mutator, parameters);
  }

  std::unique_ptr<Client> make_client(Mutator& mutator, unsigned /*thread*/) override {
    return std::make_unique<ProbeClient>(mutator, parameters_);
  }
  std::uint64_t audit(Mutator& /*mutator*/) override { return 0; }

 private:
  Parameters parameters_;
};

}  // namespace
}  // namespace evaclab

void evaclab_add_workloads(std::vector<evaclab::WorkloadType>& workloads) {
  using namespace evaclab;
  workloads.push_back(
      {.name = "probe",
       .summary = "Known requests, and trouble on demand",
       .parameters = {{"trouble", std::string("none"), "What goes wrong"},
                      count_parameter("at", 100, "The request in which it does", 0, 1'000'000),
                      {"in-set-up", false, "Whether it does so in set-up"},
                      {"touch", std::string(), "A file to create at that moment"},
                      time_parameter("hiccup", std::chrono::milliseconds(500), "Of that trouble"),
                      time_parameter("work", {}, "Simulated time of a request")},
       .operations = {"even", "odd", "echo"},
       .default_rate = [](const Parameters&) { return 1000.0; },
       .set_up = set_up_as<Probe>});
}
