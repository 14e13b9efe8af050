#pragma once

#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <utility>

#include "tests/support/program.hpp"

// Figures read off the result of a simulated run.

namespace evaclab::testing {

using Reading = std::function<double(const Json&)>;

inline Json simulate(const std::string& arguments) {
  return run_result("--simulate --heap 16m --region-size 32k " + arguments);
}

/// A number or truth value at a JSON pointer; zero if there is none.
inline Reading at(const std::string& pointer) {
  return [path = Json::json_pointer(pointer)](const Json& json) -> double {
    if (!json.contains(path)) return 0;
    return json[path].is_boolean() ? json[path].get<bool>() : json[path].get<double>();
  };
}

inline Reading metric(const std::string& name) { return at("/metrics/" + name); }

inline Reading is(const std::string& key, const std::string& text) {
  return [=](const Json& cycle) { return cycle.at(key) == text; };
}

/// Over the cycles of the measured window.
inline Reading fold_cycles(Reading of_cycle, std::function<double(double, double)> combine) {
  return [of_cycle = std::move(of_cycle), combine = std::move(combine)](const Json& result) {
    double folded = 0;
    for (const Json& cycle : result.at("cycles")) {
      if (cycle.at("measured").get<bool>()) folded = combine(folded, of_cycle(cycle));
    }
    return folded;
  };
}

inline Reading total(Reading of_cycle) { return fold_cycles(std::move(of_cycle), std::plus()); }

inline Reading cycles_with(Reading of_cycle) {
  return fold_cycles(std::move(of_cycle),
                     [](double count, double value) { return count + (value > 0 ? 1 : 0); });
}

inline Reading largest(Reading of_cycle) {
  return fold_cycles(std::move(of_cycle), [](double a, double b) { return std::max(a, b); });
}

inline Reading ratio(Reading above, Reading below) {
  return [above = std::move(above), below = std::move(below)](const Json& json) {
    return below(json) > 0 ? above(json) / below(json) : 0;
  };
}

}  // namespace evaclab::testing
