#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "harness/model/named.hpp"
#include "heap/contract/settings.hpp"

namespace evaclab {

/// A setting as results keep it: times in seconds, sizes in bytes, and nothing for no value.
using RecordedValue = std::variant<std::monostate, bool, std::uint64_t, double, std::string,
                                   std::vector<std::string>>;

/// The settings that reports and experiments reason with. A stored run need not have them all.
struct KeySettings {
  std::string workload;
  std::uint64_t seed = 0;
  std::optional<unsigned> threads;
  std::optional<double> rate;
  std::optional<Duration> warmup;
  std::optional<Bytes> heap;
  std::optional<Mode> mode;
  std::optional<std::string> preset;
  std::optional<unsigned> gc_threads;
  std::optional<bool> verify;
  std::optional<unsigned> cores;
  /// A sentence, if the preset stands for a JVM that it was never compared with.
  std::optional<std::string> unverified;

  bool operator==(const KeySettings&) const = default;
};

/// A run's settings as its result keeps them. They may come from a version with other options, or
/// from a plugin that is not loaded, so the lists serve only to show them and to tell runs apart.
struct RecordedSettings : KeySettings {
  Named<RecordedValue> options;
  std::optional<Named<RecordedValue>> params;
  std::optional<Named<RecordedValue>> policy_params;

  bool operator==(const RecordedSettings&) const = default;
};

}  // namespace evaclab
