#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <string>

#include "harness/support/errors.hpp"

namespace evaclab {

using ::testing::HasSubstr;

/// The message of the `UsageError` that `action` throws.
inline std::string refusal_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const UsageError& error) {
    return error.what();
  }
  return "(accepted)";
}

}  // namespace evaclab
