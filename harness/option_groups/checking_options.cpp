#include "harness/metrics/limit.hpp"
#include "harness/option_groups/groups.hpp"
#include "harness/options/config.hpp"
#include "harness/options/host.hpp"
#include "harness/text/errors.hpp"
#include "harness/text/strings.hpp"

namespace evaclab {
namespace {

std::pair<Fault, double> parse_fault(const std::string& text) {
  const auto [name, probability] = split_assignment(text);
  return {*enum_named<Fault>(spell(Domain::one_of<Fault>().parse(name))),
          std::get<double>(Domain::number(0, 1).parse(probability))};
}

std::string idle_on_real_threads(const Config& config) {
  return config.get<bool>("simulate") ? "" : "without --simulate";
}

std::string why_faults_are_idle(const Config& config) {
  if (config.get<Mode>("mode") != Mode::Single) return idle_without_collector(config);
  for (const std::string& text : config.all("fault")) {
    const Fault fault = parse_fault(text).first;
    if (fault != Fault::Promotion && fault != Fault::OldCopy) return "";
  }
  return "with --mode single, which has no old generation";
}

Value default_simulation(const Config& config) {
  return built_for_simulation() || config.get<bool>("explore");
}

/// Pre-touching, tracing and compacting all take time in proportion to the heap.
Value default_patience(const Config& config) {
  return Duration(std::chrono::seconds(30 + 5 * (config.get<Bytes>("heap").count() >> 30U)));
}

void check_limits_are_measured(const Config& config) {
  for (const std::string& text : config.all("limit")) {
    if (config.get<bool>("simulate") && metric_named(Limit::parse(text).metric).real_only) {
      throw UsageError("the limit '" + text + "' is on a metric that --simulate does not measure");
    }
  }
}

OptionGroup checking_group() {
  return {
      "Checking",
      {{.name = "verify",
        .domain = Domain::on_off(),
        .help = "Trace the heap independently and check its invariants at every phase boundary.",
        .flag = true},
       {.name = "fault",
        .placeholder = "NAME=PROBABILITY",
        .help = "Inject a fault, with this probability at each opportunity. The names are " +
                Domain::one_of<Fault>().describe() + ".",
        .repeats = true,
        .idle = why_faults_are_idle,
        .check_text = parse_fault},
       {.name = "limit",
        .placeholder = "EXPR",
        .help = "Exit 1 unless a metric keeps within a bound, such as `pause.max<10ms` or "
                "`cycles.degenerated<=0`. Adds to a scenario's limits.",
        .repeats = true,
        .check_text = Limit::parse},
       {.name = "watchdog",
        .placeholder = "T",
        .domain = Domain::time(std::chrono::milliseconds(100), std::chrono::days(1)),
        .fallback = Default("30s, and 5s more for each GiB of heap", default_patience),
        .help = "End the run as a hang, with each thread's state, after this long without "
                "progress."}},
      check_limits_are_measured};
}

OptionGroup simulation_group() {
  return {
      "Simulation",
      {{.name = "simulate",
        .domain = Domain::on_off(),
        .fallback = Default("off, unless --explore", default_simulation),
        .help = "Run on virtual cores in virtual time, so that the run repeats exactly.",
        .flag = true},
       {.name = "cores",
        .placeholder = "N",
        .domain = Domain::count(1, 256),
        .fallback = Default(std::uint64_t{2}),
        .help = "Simulated cores.",
        .idle = idle_on_real_threads},
       {.name = "explore",
        .domain = Domain::on_off(),
        .help = "Switch simulated threads at random atomic operations, to find races. Meant for "
                "tiny heaps.",
        .flag = true,
        .idle = idle_on_real_threads}}};
}

OptionGroup json_group() {
  return {"Output",
          {{.name = "json",
            .placeholder = "FILE",
            .help = "Write the result as JSON. With `-` it goes to stdout, and nothing else does.",
            .role = Role::Output,
            .commands = {Command::Run, Command::Compare, Command::Search, Command::Soak,
                         Command::Report}}}};
}

}  // namespace

std::vector<OptionGroup> checking_option_groups() {
  return {checking_group(), simulation_group(), json_group()};
}

FaultRates fault_rates(const Config& config) {
  FaultRates rates;
  for (const std::string& text : config.all("fault")) {
    const auto [fault, probability] = parse_fault(text);
    rates[fault] = probability;
  }
  return rates;
}

std::string idle_without_collector(const Config& config) {
  return config.get<Mode>("mode") == Mode::None ? "with --mode none" : "";
}

}  // namespace evaclab
