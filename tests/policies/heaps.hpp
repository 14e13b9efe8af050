#pragma once

#include <ostream>

#include "policies/testing.hpp"

namespace evaclab {

template <class Unit>
void PrintTo(Quantity<Unit> quantity, std::ostream* out) {
  *out << quantity.count();
}

using namespace imaginary;  // NOLINT(google-build-using-namespace)

inline PolicySettings settings_of(Preset preset) {
  return preset_settings(preset, Mode::Generational);
}

inline PolicySettings with_parameter(PolicySettings settings, const std::string& name,
                                     const ParameterValue& value) {
  settings.parameters.entries[name] = {value, true};
  return settings;
}

}  // namespace evaclab
