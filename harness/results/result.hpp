#pragma once

#include <cstdint>
#include <string>

#include "harness/measure/event_hash.hpp"
#include "harness/measure/measurements.hpp"
#include "harness/measure/settling.hpp"
#include "harness/options/config.hpp"
#include "harness/results/cycle_spool.hpp"
#include "harness/run/conclusion.hpp"

namespace evaclab {

struct Evidence {
  const Conclusion& conclusion;
  Measurements& measurements;
  RequestLog::Totals requests;
  const EventHash& events;
  std::optional<SettlingEnd> settling;
  std::string build;
};

/// A run's result but for its `cycles`, with the limits judged.
Json make_result(const Config& config, const Evidence& evidence);

Outcome outcome_of(const Json& result);

void write_result(const std::string& path, const Json& result, CycleSpool& cycles);

}  // namespace evaclab
