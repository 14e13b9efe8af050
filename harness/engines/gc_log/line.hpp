#pragma once

#include <string>

#include "harness/engines/gc_log/scan.hpp"
#include "harness/model/logged.hpp"

namespace evaclab::jvm_log {

/// `Gc` is that tag alone, and `GcDetail` is it with others.
enum class Tags { NotLogged, Gc, GcDetail, Safepoint, Other };

/// One line of unified logging, whichever decorators it has.
struct Line {
  /// Since 1970.
  std::optional<Duration> wall_time() const;

  bool decorated = false;
  std::optional<Duration> uptime;
  /// Not yet parsed, since most logs have an uptime too.
  Text date;
  std::optional<Duration> epoch;
  Tags tags = Tags::NotLogged;
  std::optional<CycleId> cycle;
  /// What follows the decorators and "GC(n)", trimmed.
  Text text;
};

/// Takes lines apart, passing over whatever a container or a log shipper put before them.
class LineSplitter {
 public:
  /// The result points into `raw` or into this object.
  Line split(Text raw);

 private:
  Text unwrap_docker_json(Text raw);
  void find_undecorated(Text raw, Line& line);

  std::string unwrapped_;
  /// Of the latest line that had a cycle's number and no decorators.
  std::optional<std::string> prefix_;
};

/// "Pause Full 60M->20M(64M) 15.000ms"
struct TimedText {
  /// Without the sizes.
  Text name;
  Duration length{};
  std::optional<HeapChange> heap;
};

std::optional<TimedText> timed_text(Text text);
/// The first "60M->20M(64M)" or "60M(9%)->20M(3%)" in the text.
std::optional<HeapChange> heap_change_in(Text text);

}  // namespace evaclab::jvm_log
