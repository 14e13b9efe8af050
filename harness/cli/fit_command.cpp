#include <cstdio>

#include "harness/cli/commands.hpp"
#include "harness/experiments/fit/fit_text.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/interruption.hpp"

namespace evaclab {

ExitStatus fit_command(const Invocation& invocation) {
  if (invocation.operands.empty()) throw UsageError("fit needs a GC log");
  const Settings given = invocation.choices.chosen();
  fit::LogHistory history =
      fit::read_history(invocation.operands, {.warmup = given.warmup, .duration = given.duration});
  catch_interruptions();
  const std::optional<fit::Fit> fitted =
      fit::fit_model(std::move(history),
                     invocation.choices.without(&Settings::warmup).without(&Settings::duration));
  if (!fitted) return interruption().value();
  std::fputs(comparison_text(*fitted).c_str(), stderr);
  return answer(scenario_text(*fitted));
}

}  // namespace evaclab
