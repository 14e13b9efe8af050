#include <cstdio>

#include "harness/cli/commands.hpp"
#include "harness/experiments/calibrate/calibrator.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/interruption.hpp"

namespace evaclab {

ExitStatus calibrate_command(const Invocation& invocation) {
  if (!invocation.operands.empty()) {
    throw UsageError("calibrate has loads of its own, and no use for '" +
                     invocation.operands.front() + "'");
  }
  catch_interruptions();
  const std::optional<Calibration> calibration = calibrate(invocation.choices);
  if (!calibration) return interruption().value();
  std::fputs(calibration->errors.c_str(), stderr);
  return answer(calibration->cost_file);
}

}  // namespace evaclab
