#include "harness/engines/gc_log/log_reader.hpp"

#include <fmt/format.h>

#include "harness/engines/gc_log/line_source.hpp"
#include "harness/engines/gc_log/phrases.hpp"
#include "harness/support/errors.hpp"

namespace evaclab::jvm_log {
namespace {

constexpr Text kHowToLog = "-Xlog:gc*,gc+age=debug:file=gc.log";
/// Some cycles log nothing under some selectors, but never this many in a row.
constexpr std::uint64_t kLongestStride = 3;

std::string shown(const std::string& path) { return path == "-" ? "stdin" : path; }

[[noreturn]] void refuse_as_no_log(const std::string& path, bool jdk8, bool packed) {
  if (jdk8) {
    throw UsageError(fmt::format(
        "{} is in the format of JDK 8, which cannot be read; on JDK 9 or later, log with {}",
        shown(path), kHowToLog));
  }
  if (packed) throw UsageError(shown(path) + " is an archive; unpack it, since only gzip is read");
  throw UsageError(fmt::format("{} has no GC line and is no result; a JVM writes a log with {}",
                               shown(path), kHowToLog));
}

}  // namespace

LogReader::LogReader(LogFindings& findings, LogSink& sink)
    : setup_(findings.jvm),
      extent_(findings.extent),
      sink_(sink),
      parser_(pausing_parser(setup_, sink)) {}

void LogReader::read_file(const std::string& path) {
  // Zip, xz, zstd and bzip2.
  constexpr Text kArchives[] = {"PK\3\4", "\3757zXZ", "\x28\xb5\x2f\xfd", "BZh"};
  extent_.files.push_back(path);
  found_jvm_lines_ = false;
  bool blank = true;
  bool packed = false;
  bool jdk8 = false;
  LineSource source(path);
  while (const auto raw = source.next()) {
    ++extent_.lines;
    const Line line = splitter_.split(*raw);
    if (line.text.empty() && !line.decorated) continue;
    if (std::exchange(blank, false)) packed = starts_with_any(*raw, kArchives);
    if (read(line)) continue;
    ++extent_.unknown_lines;
    if (!found_jvm_lines_ && !jdk8) jdk8 = is_jdk8_line(*raw);
  }
  // The newest file of a set may well be empty.
  if (!blank && !found_jvm_lines_) refuse_as_no_log(path, jdk8, packed);
}

Instant LogReader::finish() {
  parser_->finish();
  extent_.first_uptime = clock_.first_uptime();
  if (found_gc_) return clock_.now();
  if (extent_.lines == extent_.unknown_lines) refuse_as_no_log(extent_.files.front(), false, false);
  throw UsageError(fmt::format(
      "{} has no GC line: it names no collector and times no pause or cycle; log with {}",
      shown(extent_.files.front()), kHowToLog));
}

bool LogReader::read(const Line& line) {
  const Text text = line.text;
  const bool announces = !line.cycle && collector_announced(text);
  found_jvm_lines_ =
      found_jvm_lines_ || line.cycle || announces || line.tags != Tags::NotLogged || line.uptime;
  if (line.tags == Tags::Other) return true;
  if (line.tags == Tags::Safepoint || starts(text, "Safepoint \"")) {
    read_safepoint(text);
    return true;
  }
  // Among decorated lines, a bare one is the program's own output.
  if (line.cycle || announces) decorated_ = line.decorated;
  if (decorated_ && !line.decorated) return false;

  if (!line.cycle && starts_a_jvm(text)) {
    if (life_.highest_cycle) restart();
    life_.start_is_logged = true;
  }
  keep_time(line);
  if (line.cycle) follow_numbers(*line.cycle);
  if (!life_.highest_cycle || !life_.collector) choose_parser(line);
  found_gc_ = found_gc_ || announces;
  if (parser_->read(line, clock_.now())) {
    found_gc_ = found_gc_ || (line.cycle && (has(text, "->") || timed_text(text)));
    return true;
  }
  if (!line.cycle && !life_.highest_cycle && read_setup(text, setup_)) return true;
  // All that has the tag `gc` alone should be understood; the rest of the JVM's is detail.
  if (line.tags != Tags::NotLogged) return line.tags == Tags::GcDetail;
  return line.cycle || line.decorated;
}

void LogReader::read_safepoint(Text text) {
  constexpr Text kOfCollectors[] = {"Shenandoah", "G1",        "CGC",      "ZMark",  "ZRelocate",
                                    "XMark",      "XRelocate", "Parallel", "Serial", "GenCollect"};
  std::optional<Duration> to_reach;
  if (eat(text, "Safepoint \"") || eat(text, "Entering safepoint region: ")) {
    life_.in_gc_safepoint = starts_with_any(text, kOfCollectors);
    to_reach = time_in(after(text, "Reaching safepoint:"), Duration(1));
  } else {
    to_reach = time_in(after(text, "Stopping threads took:"), std::chrono::seconds(1));
  }
  if (to_reach && life_.in_gc_safepoint) sink_.on_safepoint(clock_.now(), *to_reach);
}

void LogReader::keep_time(const Line& line) {
  auto stamp = clock_.stamp_of(line);
  if (stamp && life_.highest_cycle && clock_.falls_to(*stamp)) {
    restart();
    stamp = clock_.stamp_of(line);
  }
  if (stamp) {
    clock_.advance(line, *stamp);
    extent_.timed = true;
  } else if (line.cycle && !clock_.timed()) {
    const auto timed = timed_text(line.text);
    if (timed && line.tags != Tags::GcDetail) clock_.pass(timed->length);
  }
}

void LogReader::follow_numbers(CycleId cycle) {
  const auto highest = life_.highest_cycle;
  if (highest && cycle > *highest &&
      fmt::underlying(cycle) - fmt::underlying(*highest) > kLongestStride) {
    ++extent_.gaps;
    replace_parser();
  }
  if (!highest && life_.start_is_logged && cycle == CycleId{}) parser_->start_empty(life_.start);
  if (!highest && life_.start_is_logged && fmt::underlying(cycle) > kLongestStride) ++extent_.gaps;
  life_.highest_cycle = std::max(highest.value_or(cycle), cycle);
}

void LogReader::choose_parser(const Line& line) {
  if (line.text.starts_with("Written by evaclab ")) {
    life_.is_evaclab = true;
    setup_.version = printable(after(line.text, "by "));
    sink_.expect_window_marks(clock_.now());
    replace_parser();
  }
  if (life_.collector) return;
  life_.collector = collector_announced(line.text);
  // A program may print anything, so a bare line without a number proves nothing.
  if (!life_.collector && (line.cycle || line.decorated))
    life_.collector = collector_betrayed(line.text);
  if (!life_.collector) return;
  const bool concurrent =
      life_.collector == JvmCollector::Shenandoah || life_.collector == JvmCollector::Zgc;
  if (setup_.collector && setup_.collector != life_.collector) setup_ = {};
  setup_.collector = life_.collector;
  if (concurrent) replace_parser();
  if (!concurrent) setup_.generational = life_.collector != JvmCollector::Epsilon;
}

void LogReader::restart() {
  life_ = {.start = clock_.now()};
  replace_parser();
  clock_.restart();
  ++extent_.restarts;
}

void LogReader::replace_parser() {
  parser_->finish();
  parser_ = life_.is_evaclab                              ? evaclab_parser(setup_, sink_)
            : life_.collector == JvmCollector::Shenandoah ? shenandoah_parser(setup_, sink_)
            : life_.collector == JvmCollector::Zgc        ? zgc_parser(setup_, sink_)
                                                          : pausing_parser(setup_, sink_);
}

}  // namespace evaclab::jvm_log
