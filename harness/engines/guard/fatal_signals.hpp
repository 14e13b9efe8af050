#pragma once

#include <optional>
#include <string>

namespace evaclab {

/// While one lives, a thread that gets a fatal signal leaves a description and stands still, so
/// that another can write the result. If none has ended the process a minute later, it exits 4.
/// Sanitizers describe such signals better, so their builds are left alone.
class FatalSignals {
 public:
  FatalSignals();
  FatalSignals(const FatalSignals&) = delete;
  FatalSignals& operator=(const FatalSignals&) = delete;
  ~FatalSignals();

  /// The signal, the thread and its stack, once there has been one.
  static std::optional<std::string> crash();
};

}  // namespace evaclab
