#include <fmt/core.h>

#include "harness/cli/commands.hpp"
#include "harness/config/draw.hpp"
#include "harness/config/preflight.hpp"
#include "harness/engines/engine.hpp"
#include "harness/reports/publish.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/interruption.hpp"

namespace evaclab {
namespace {

class Terminal final : public Audience {
 public:
  explicit Terminal(const Config& config) : config_(config) {}

  RunListeners listeners() override { return live_outputs(*config_, config_.command()); }

  ExitStatus conclude(const RunResult& result, bool all_written) override {
    Outputs rest = *config_;
    rest.json.reset();
    const Document document = result;
    const bool quiet = writes_to_stdout(config_);
    all_written = publish({&document, 1}, rest, !quiet) && all_written;
    if (quiet && result.outcome != Outcome::Ok) {
      warn(fmt::format("{}: {}\nreplay with: {}", name_of(result.outcome),
                       result.message.value_or("the result is partial"), result.command));
    }
    if (result.outcome == Outcome::Interrupted) return interruption().value();
    return status_after_output(exit_status(result.outcome), all_written);
  }

 private:
  const Config& config_;
};

}  // namespace

ExitStatus run_command(const Invocation& invocation) {
  const Scenario scenario = invocation.scenario();
  const bool draws = invocation.choices.chosen().draw == true;
  const Config config = draws ? with_drawn_collector(scenario.choices) : Config(scenario.choices);
  check_before_running({&config, 1});
  engine_for(*config).check({&config, 1});
  if (!config->vary.empty())
    warn("this is one run, with nothing varied; for the experiment, use: evaclab compare " +
         scenario.name);
  Terminal terminal(config);
  return engine_for(*config).run(config, terminal);
}

}  // namespace evaclab
