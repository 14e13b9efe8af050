#pragma once

#include "harness/engines/gc_log/scan.hpp"
#include "harness/model/log_findings.hpp"

// The JVM's words for what more than one parser must know.

namespace evaclab::jvm_log {

/// Names of triggers that the analysis reasons with.
namespace rule {
inline constexpr Text kExplicit = "explicit";
inline constexpr Text kMetaspace = "metaspace";
inline constexpr Text kFailure = "failure";
inline constexpr Text kUpgrade = "upgrade";
inline constexpr Text kBootstrap = "bootstrap";
inline constexpr Text kMinFree = "min-free";
inline constexpr Text kRate = "allocation-rate";
inline constexpr Text kSpike = "allocation-spike";
inline constexpr Text kMixed = "mixed-backlog";
inline constexpr Text kHumongous = "humongous";
inline constexpr Text kEdenFull = "eden-full";
}  // namespace rule

/// A log's words reach terminals and pages, where they must do nothing. Long ones are cut.
std::string printable(Text text);

/// Names the cycle's trigger from a trigger line or a `GCCause`, and keeps the words.
void set_trigger(LoggedCycle& cycle, Text words);

/// Any pause has a phase. A concurrent step has none if it is unknown or made of others.
std::optional<LoggedPhase> phase_named(Text name);
std::optional<DegenerationPoint> degeneration_point_in(Text name);

/// The collector that a line announces, as "Using G1" does.
std::optional<JvmCollector> collector_announced(Text text);
/// The collector that alone writes such a line.
std::optional<JvmCollector> collector_betrayed(Text text);
/// Whether a JVM writes such a line only as it starts.
bool starts_a_jvm(Text text);
/// False unless the line tells of the JVM's configuration.
bool read_setup(Text text, JvmSetup& setup);
bool is_jdk8_line(Text raw);

}  // namespace evaclab::jvm_log
