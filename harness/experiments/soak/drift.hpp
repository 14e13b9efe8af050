#pragma once

#include "harness/model/soak.hpp"

namespace evaclab {

/// An entry for each of the series that has enough samples to be judged.
std::vector<Drift> drift_of(const std::map<Watched, Curve>& series);

}  // namespace evaclab
