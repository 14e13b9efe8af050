#pragma once

#include "harness/experiments/fit/fitter.hpp"

namespace evaclab::fit {

/// The log beside the model, what the log could not tell, and whether to trust the model.
std::string comparison_text(const Fit& fit);

/// The model as a TOML scenario, with that verdict as a comment.
std::string scenario_text(const Fit& fit);

}  // namespace evaclab::fit
