#include "harness/engines/gc_log/phrases.hpp"

namespace evaclab::jvm_log {
namespace {

constexpr std::size_t kLongestReason = 200;

constexpr Phrase<Text> kTriggers[] = {
    {"G1 Evacuation Pause", rule::kEdenFull},
    {"G1 Preventive", "preventive"},
    {"G1 Humongous", rule::kHumongous},
    {"G1 Compaction", rule::kFailure},
    {"G1 Periodic", "interval"},
    {"Learning", "learning"},
    {"Warmup", "learning"},
    {"Free (", rule::kMinFree},
    {"Occupancy", rule::kMinFree},
    {"High Usage", rule::kMinFree},
    {"Average GC time", rule::kRate},
    {"Anticipated GC duration", rule::kRate},
    {"Allocation Rate", rule::kRate},
    {"Momentary spike", rule::kSpike},
    {"Accelerated consumption", rule::kSpike},
    {"Allocated since last cycle", "allocation-threshold"},
    {"Time since last GC", "guaranteed-interval"},
    {"Timer", "interval"},
    {"GC start is already pending", "pending"},
    {"Proactive", "proactive"},
    {"Expedite mixed", rule::kMixed},
    {"Expedite Mixed", rule::kMixed},
    {"Expedite promotion", "promotion-backlog"},
    {"Old has overgrown", "old-growth"},
    {"Old has become fragmented", "old-fragmentation"},
    {"Expansion failure", "old-full"},
    {"Ergonomics", "old-full"},
    {"Start next cycle immediately", "aggressive"},
    {"Handle Allocation Failure", rule::kFailure},
    {"Allocation Failure", rule::kFailure},
    {"Allocation Stall", rule::kFailure},
    {"Metadata GC", rule::kMetaspace},
    {"CodeCache GC", "code-cache"},
    {"GCLocker", "gc-locker"},
    {"System.gc()", rule::kExplicit},
    {"Diagnostic Command", rule::kExplicit},
    {"Heap Dump", rule::kExplicit},
    {"Heap Inspection", rule::kExplicit},
    {"JvmtiEnv", rule::kExplicit},
    {"WhiteBox", rule::kExplicit},
};

constexpr Phrase<LoggedPhase> kPauses[] = {
    {"Young (Mixed)", LoggedPhase::Mixed},
    {"Young", LoggedPhase::Young},
    {"Init Mark", LoggedPhase::InitMark},
    {"Final Mark", LoggedPhase::FinalMark},
    {"Init Update", LoggedPhase::InitUpdateRefs},
    {"Final Update", LoggedPhase::FinalUpdateRefs},
    {"Final Roots", LoggedPhase::FinalRoots},
    {"Final Evac", LoggedPhase::FinalRoots},
    {"Degenerated", LoggedPhase::Degenerated},
    {"Full", LoggedPhase::Full},
    {"Mixed", LoggedPhase::Mixed},
    {"Initial Mark (", LoggedPhase::Young},
    {"Initial Mark", LoggedPhase::InitMark},
    {"Remark", LoggedPhase::Remark},
    {"Cleanup", LoggedPhase::FinalCleanup},
    {"Mark Start", LoggedPhase::MarkStart},
    {"Mark End", LoggedPhase::MarkEnd},
    {"Relocate Start", LoggedPhase::RelocateStart},
};

/// Shenandoah's are in lower case. G1's "Concurrent Mark" holds other steps, and ZGC's does not.
constexpr Phrase<LoggedPhase> kConcurrentSteps[] = {
    {"reset", LoggedPhase::Reset},
    {"marking", LoggedPhase::Mark},
    {"cleanup", LoggedPhase::Cleanup},
    {"weak references", LoggedPhase::References},
    {"weak roots", LoggedPhase::Roots},
    {"thread roots", LoggedPhase::Roots},
    {"strong roots", LoggedPhase::Roots},
    {"roots processing", LoggedPhase::Roots},
    {"Final Roots", LoggedPhase::Roots},
    {"evacuation", LoggedPhase::Evacuate},
    {"update ", LoggedPhase::UpdateRefs},
    {"Init Update Refs", LoggedPhase::UpdateRefs},
    {"remembered set scanning", LoggedPhase::RememberedSet},
    {"remembered set scrubbing", LoggedPhase::Scrub},
    {"promot", LoggedPhase::Promote},
    {"class unloading", LoggedPhase::ClassUnloading},
    {"precleaning", LoggedPhase::References},
    {"Scan Root Regions", LoggedPhase::Roots},
    {"Mark Free", LoggedPhase::Cleanup},
    {"Mark", LoggedPhase::Mark},
    {"Preclean", LoggedPhase::References},
    {"Process Non-Strong", LoggedPhase::References},
    {"Rebuild", LoggedPhase::Rebuild},
    {"Clear Claimed Marks", LoggedPhase::Reset},
    {"Cleanup for Next Mark", LoggedPhase::Reset},
    {"Reset", LoggedPhase::Reset},
    {"Select Relocation Set", LoggedPhase::Select},
    {"Relocate", LoggedPhase::Evacuate},
    {"Remap Roots", LoggedPhase::Roots},
    {"Sweep", LoggedPhase::Cleanup},
};

constexpr Phrase<JvmCollector> kAnnouncements[] = {
    {"Using Shenandoah", JvmCollector::Shenandoah},
    {"Using G1", JvmCollector::G1},
    {"Using The Z Garbage Collector", JvmCollector::Zgc},
    {"Using Parallel", JvmCollector::Parallel},
    {"Using Serial", JvmCollector::Serial},
    {"Using Concurrent Mark Sweep", JvmCollector::Cms},
    {"Using Epsilon", JvmCollector::Epsilon},
};

constexpr Text kShenandoahOnly[] = {"Trigger: ",
                                    "Trigger (",
                                    "Pause Init ",
                                    "Pause Final ",
                                    "Pause Degenerated",
                                    "Concurrent reset",
                                    "Concurrent marking",
                                    "Concurrent evacuation",
                                    "Concurrent cleanup",
                                    "Concurrent update",
                                    "Concurrent weak",
                                    "Concurrent thread roots",
                                    "Concurrent strong",
                                    "Concurrent class",
                                    "Concurrent remembered",
                                    "Pacer for ",
                                    "Cancelling GC",
                                    "Cancelling concurrent GC",
                                    "Failed to allocate ",
                                    "Collectable Garbage",
                                    "Adaptive CSet"};
constexpr Text kZgcOnly[] = {"Y: ",
                             "y: ",
                             "O: ",
                             "Pause Mark ",
                             "Pause Relocate",
                             "Garbage Collection (",
                             "Major Collection",
                             "Minor Collection",
                             "Allocation Stall ("};
constexpr Text kFirstLines[] = {"Heap region size: ", "Heuristics ergonomically",
                                "Min heap equals",    "CardTable entry size",
                                "Initializing The Z", "Regions: "};

void set_count(std::optional<unsigned>& field, Text text) {
  constexpr std::uint64_t kMost = 100'000;
  const auto count = count_in(text);
  if (count && *count > 0 && *count < kMost) field = static_cast<unsigned>(*count);
}

void set_size(std::optional<Bytes>& field, Text text) {
  if (const auto size = size_in(text); size > Bytes()) field = size;
}

}  // namespace

std::string printable(Text text) {
  std::string kept(text.substr(0, kLongestReason));
  std::ranges::replace_if(kept, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
  return kept;
}

void set_trigger(LoggedCycle& cycle, Text words) {
  cycle.reason = printable(words);
  if (!eat(words, "Explicit GC request (") && !eat(words, "Implicit GC request ("))
    eat(words, "GC request (");
  cycle.trigger = meaning_of(words, kTriggers).value_or("other");
  if (starts(words, "Average") && has(words, "instantaneous allocation rate"))
    cycle.trigger = rule::kSpike;
}

std::optional<LoggedPhase> phase_named(Text name) {
  if (eat(name, "Pause ")) return meaning_of(name, kPauses).value_or(LoggedPhase::OtherPause);
  if (eat(name, "Concurrent ")) return meaning_of(name, kConcurrentSteps);
  return name.starts_with("Coalescing and filling") ? std::optional(LoggedPhase::Scrub)
                                                    : std::nullopt;
}

std::optional<DegenerationPoint> degeneration_point_in(Text name) {
  constexpr EnumMap<DegenerationPoint, Text> kWords{
      {"(Outside of Cycle)", "(Roots)", "(Mark)", "(Evacuation)", "(Update Ref"}};
  for (const DegenerationPoint point : all_of<DegenerationPoint>()) {
    if (has(name, kWords[point])) return point;
  }
  return std::nullopt;
}

std::optional<JvmCollector> collector_announced(Text text) {
  if (!text.starts_with("Using ")) return std::nullopt;
  const auto* const row = std::ranges::find(kAnnouncements, text, &Phrase<JvmCollector>::start);
  return row == std::end(kAnnouncements) ? std::nullopt : std::optional(row->meaning);
}

std::optional<JvmCollector> collector_betrayed(Text text) {
  if (text.starts_with("PSYoungGen: ")) return JvmCollector::Parallel;
  if (text.starts_with("DefNew: ")) return JvmCollector::Serial;
  if (text.starts_with("ParNew: ")) return JvmCollector::Cms;
  if (text.starts_with("Eden regions: ") || (text.starts_with("Pause ") && has(text, "(G1 "))) {
    return JvmCollector::G1;
  }
  if (starts_with_any(text, kShenandoahOnly)) return JvmCollector::Shenandoah;
  return starts_with_any(text, kZgcOnly) ? std::optional(JvmCollector::Zgc) : std::nullopt;
}

bool starts_a_jvm(Text text) {
  return collector_announced(text) || starts_with_any(text, kFirstLines);
}

bool read_setup(Text text, JvmSetup& setup) {
  if (eat(text, "Version: ")) {
    setup.version = printable(text.substr(0, text.find(" (")));
  } else if (eat(text, "CPUs: ")) {
    set_count(setup.cpus, after(text, "total,"));
  } else if (eat(text, "Heap Max Capacity:") || eat(text, "Max Capacity:")) {
    set_size(setup.max_heap, text);
  } else if (eat(text, "Initialize Shenandoah heap:")) {
    set_size(setup.max_heap, after(text, "min,"));
  } else if (eat(text, "Heap address: ")) {
    const auto megabytes = count_in(after(text, "size:"));
    if (megabytes > 0U && megabytes < 1U << 26U && !setup.max_heap)
      setup.max_heap = 1_MiB * *megabytes;
  } else if (eat(text, "Heap Region Size:") || eat(text, "Heap region size:")) {
    set_size(setup.region_size, text);
  } else if (eat(text, "Regions: ")) {
    set_size(setup.region_size, after(text, " x "));
  } else if (eat(text, "Parallel Workers:")) {
    set_count(setup.parallel_workers, text);
  } else if (eat(text, "Concurrent Workers:") || eat(text, "GC Workers:") ||
             eat(text, "GC Workers Max:")) {
    set_count(setup.concurrent_workers, text);
  } else if (eat(text, "GC threads: ")) {
    set_count(setup.parallel_workers, text);
    set_count(setup.concurrent_workers, after(text, "parallel,"));
  } else if (eat(text, "Mode: ") || eat(text, "Shenandoah GC mode: ")) {
    setup.generational = text.starts_with("Generational");
  } else {
    return starts_a_jvm(text) || text.starts_with("Soft Max Heap Size");
  }
  return true;
}

bool is_jdk8_line(Text raw) {
  return std::ranges::any_of(
      std::array{"[GC (", "[GC [", "[GC pause", "[GC concurrent", "[Full GC", "[Pause Init Mark",
                 "[ParNew", "[PSYoungGen", "[DefNew", "CommandLine flags: -XX:"},
      [raw](Text words) { return has(raw, words); });
}

}  // namespace evaclab::jvm_log
