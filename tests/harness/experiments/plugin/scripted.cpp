// A workload whose speed and whose faults the tests choose.

#include <unistd.h>

#include <csignal>
#include <memory>
#include <string>
#include <vector>

#include "mutators/plugin.hpp"

namespace evaclab {
namespace {

enum class Trouble { None, Hang, Freeze, Crash, Killed };
constexpr auto names_of(Trouble /*tag*/) {
  return enum_names("none", "hang", "freeze", "crash", "killed");
}

class ScriptedClient : public Client {
 public:
  ScriptedClient(Mutator& mutator, Duration cost, Trouble trouble, std::uint64_t seed)
      : mutator_(mutator), cost_(cost), trouble_(trouble), random_(seed) {}

  Operation serve(const Request& /*request*/) override {
    mutator_.make_array<char>((1_KiB).count());
    const auto mean = static_cast<std::uint64_t>(cost_.count());
    Mutator::compute(random_.between(mean / 2, mean * 3 / 2));
    while (trouble_ == Trouble::Hang) pause();
    if (trouble_ == Trouble::Freeze) std::raise(SIGSTOP);
    if (trouble_ == Trouble::Crash) std::raise(SIGSEGV);
    if (trouble_ == Trouble::Killed) std::raise(SIGKILL);
    return Operation{};
  }

  std::uint64_t checksum() const override { return 0; }

 private:
  Mutator& mutator_;
  Duration cost_;
  Trouble trouble_;
  Random random_;
};

class Scripted : public Workload {
 public:
  Scripted(Mutator& /*mutator*/, const Parameters& parameters, const WorkloadContext& context)
      : cost_(parameters.time("cost")),
        trouble_(parameters.choice<Trouble>("trouble")),
        troubled_thread_(parameters.count("troubled-thread")),
        seed_(context.seed) {}

  std::unique_ptr<Client> make_client(Mutator& mutator, unsigned thread) override {
    return std::make_unique<ScriptedClient>(
        mutator, cost_, thread == troubled_thread_ ? trouble_ : Trouble::None, fold(seed_, thread));
  }

  std::uint64_t audit(Mutator& /*mutator*/) override { return 0; }

 private:
  Duration cost_;
  Trouble trouble_;
  std::uint64_t troubled_thread_;
  std::uint64_t seed_;
};

}  // namespace
}  // namespace evaclab

void evaclab_add_workloads(std::vector<evaclab::WorkloadType>& workloads) {
  using namespace evaclab;
  workloads.push_back({
      .name = "scripted",
      .summary = "Takes as long, and fails, as it is told",
      .parameters = {time_parameter("cost", std::chrono::microseconds(100),
                                    "Mean simulated time of an op", Duration(1)),
                     choice_parameter("trouble", Trouble::None, "What goes wrong"),
                     count_parameter("troubled-thread", 0, "The thread on which it does", 0, 99),
                     {"label", std::string(), "Any text"}},
      .default_rate = [](const Parameters&) { return 1000.0; },
      .set_up = set_up_as<Scripted>,
  });
}
