// A workload that throws from any of its callbacks, or starts with a backlog on every thread.

#include <stdexcept>
#include <thread>
#include <utility>

#include "mutators/plugin.hpp"

namespace evaclab {
namespace {

void pass_through(const Parameters& parameters, const std::string& callback) {
  if (parameters.get<std::string>("throws-in") != callback) return;
  if (parameters.get<bool>("standard")) throw std::logic_error("no " + callback + " today");
  throw 42;
}

class UnrulyClient final : public Client {
 public:
  UnrulyClient(Mutator& mutator, const Parameters& parameters)
      : mutator_(mutator), parameters_(parameters), nap_(parameters.time("first-nap")) {}

  Operation serve(const Request& /*request*/) override {
    pass_through(parameters_, "serve");
    if (nap_ > Duration::zero()) {
      const Parked parked(mutator_);
      platform::sleep_until(platform::now() + std::exchange(nap_, {}));
    }
    if (const Duration stop = parameters_.time("stops-clock"); stop > Duration::zero()) {
      // As the verifier does.
      [[maybe_unused]] const platform::ClocksStopped stopped;
      std::this_thread::sleep_for(stop);
    }
    Mutator::compute(20'000);
    return Operation{};
  }
  std::optional<Duration> next_follow_up() const override {
    pass_through(parameters_, "next_follow_up");
    return std::nullopt;
  }
  std::uint64_t checksum() const override {
    pass_through(parameters_, "checksum");
    return 0;
  }

 private:
  Mutator& mutator_;
  const Parameters& parameters_;
  Duration nap_;
};

class Unruly final : public Workload {
 public:
  Unruly(Mutator& /*mutator*/, Parameters parameters, const WorkloadContext& /*context*/)
      : parameters_(std::move(parameters)) {
    pass_through(parameters_, "set_up");
  }

  std::unique_ptr<Client> make_client(Mutator& mutator, unsigned /*thread*/) override {
    pass_through(parameters_, "make_client");
    return std::make_unique<UnrulyClient>(mutator, parameters_);
  }
  Duration reschedule(Duration steady) const override {
    pass_through(parameters_, "reschedule");
    return steady;
  }
  std::uint64_t audit(Mutator& /*mutator*/) override {
    pass_through(parameters_, "audit");
    return 0;
  }
  std::vector<Figure> figures() const override {
    pass_through(parameters_, "figures");
    return {};
  }

 private:
  Parameters parameters_;
};

}  // namespace
}  // namespace evaclab

void evaclab_add_workloads(std::vector<evaclab::WorkloadType>& workloads) {
  using namespace evaclab;
  workloads.push_back(
      {.name = "unruly",
       .summary = "Requests of 20 us, and exceptions on demand",
       .parameters = {{"throws-in", std::string(), "The callback that throws"},
                      {"standard", false, "Whether that is a std::exception"},
                      time_parameter("first-nap", {}, "Of each thread, in its first request"),
                      time_parameter("stops-clock", {}, "In each request, for this long")},
       .default_rate = [](const Parameters&) { return 1000.0; },
       .set_up = set_up_as<Unruly>});
}
