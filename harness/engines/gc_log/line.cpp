#include "harness/engines/gc_log/line.hpp"

namespace evaclab::jvm_log {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kLongestPrefix = 400;
constexpr Duration kLongestPhase = 24h;
/// A count of milliseconds above this is a date.
constexpr Duration kLongestUptime = std::chrono::years(20);

/// "2026-03-16T16:44:04"
bool is_date(Text text) {
  return text.size() >= 19 && is_digit(text[0]) && text[4] == '-' && text[7] == '-' &&
         (text[10] == 'T' || text[10] == ' ') && text[13] == ':' && text[16] == ':';
}

bool read_stamp(Text text, Line& line) {
  if (is_date(text)) {
    line.date = text;
    return true;
  }
  const auto time = text.ends_with("ms")   ? eat_time(text, 1ms)
                    : text.ends_with("ns") ? eat_time(text, 1ns)
                                           : eat_time(text, 1s);
  if (!time || (text != "s" && text != "ms" && text != "ns")) return false;
  (*time > kLongestUptime ? line.epoch : line.uptime) = time;
  return true;
}

bool is_level(Text text) {
  return text == "info" || text == "debug" || text == "trace" || text == "warning" ||
         text == "error";
}

/// Reads adjacent bracketed groups. False if none has a shape that only a decorator has.
bool eat_decorators(Text& text, Line& line) {
  bool found = false;
  bool after_level = false;
  while (text.starts_with('[')) {
    std::size_t end = 1;
    while (end < text.size() && text[end] != ']' && text[end] != '[') ++end;
    if (end == text.size() || text[end] == '[') break;
    const Text group = without_trailing_space(text.substr(1, end - 1));
    text.remove_prefix(end + 1);
    if (group.empty()) continue;
    if (is_digit(group[0])) {
      found = read_stamp(group, line) || found;
    } else if (is_level(group)) {
      found = after_level = true;
    } else if (group == "gc" || group.starts_with("gc,")) {
      line.tags = group == "gc" ? Tags::Gc : Tags::GcDetail;
      found = true;
    } else if (group == "safepoint") {
      line.tags = Tags::Safepoint;
      found = true;
    } else if (after_level || has(group, ",")) {
      // Before the level, a single word may be the host's name.
      line.tags = Tags::Other;
    }
  }
  return found;
}

bool eat_cycle(Text& text, Line& line) {
  Text rest = text;
  if (!eat(rest, "GC(")) return false;
  const auto number = eat_count(rest);
  if (!number || !eat(rest, ")")) return false;
  line.cycle = CycleId{*number};
  text = rest;
  return true;
}

}  // namespace

std::optional<Duration> Line::wall_time() const {
  using namespace std::chrono;
  if (date.empty()) return epoch;
  const auto field = [](Text digits, std::size_t at, std::size_t width = 2) {
    return static_cast<unsigned>(count_in(digits.substr(at, width)).value_or(0));
  };
  const year_month_day calendar{year(static_cast<int>(field(date, 0, 4))), month(field(date, 5)),
                                day(field(date, 8))};
  Text rest = date.substr(17);
  const auto second = eat_time(rest, 1s);
  if (!calendar.ok() || calendar.year() < 1970y || calendar.year() > 2150y || !second ||
      *second > 61s) {
    return std::nullopt;
  }
  const Duration local = sys_days(calendar).time_since_epoch() + hours(field(date, 11)) +
                         minutes(field(date, 14)) + *second;
  if (rest.size() < 5 || (rest[0] != '+' && rest[0] != '-')) return local;
  const Duration zone = hours(field(rest, 1)) + minutes(field(rest, rest[3] == ':' ? 4 : 3));
  return rest[0] == '+' ? local - zone : local + zone;
}

Line LineSplitter::split(Text raw) {
  raw = without_trailing_space(raw);
  if (eat(raw, R"({"log":")")) raw = unwrap_docker_json(raw);

  Line line;
  for (std::size_t at = raw.find('['); at < kLongestPrefix; at = raw.find('[', at + 1)) {
    Text rest = raw.substr(at);
    line.tags = Tags::NotLogged;
    if (!eat_decorators(rest, line)) continue;
    // A shipper's own stamp or level may stand before the JVM's.
    for (Text more = rest; eat(more, " ") && eat_decorators(more, line);) rest = more;
    line.decorated = true;
    line.text = rest;
    break;
  }
  if (!line.decorated) find_undecorated(raw, line);
  if (line.date.empty() && is_date(raw)) line.date = raw;

  eat_spaces(line.text);
  if (!eat_cycle(line.text, line) && line.text.ends_with("ms")) {
    // A line that was cut short has the next one on its heels.
    if (const std::size_t at = line.text.find("] GC("); at != Text::npos) {
      Text next = line.text.substr(at + 2);
      if (eat_cycle(next, line)) {
        line.text = next;
        line.tags = Tags::NotLogged;
      }
    }
  }
  eat_spaces(line.text);
  return line;
}

Text LineSplitter::unwrap_docker_json(Text raw) {
  raw = raw.substr(0, raw.rfind(R"(","stream":)"));
  while (raw.ends_with("\\n") || raw.ends_with("\\r")) raw.remove_suffix(2);
  unwrapped_.clear();
  for (std::size_t at = 0; (at = raw.find('\\')) != Text::npos;) {
    unwrapped_.append(raw.substr(0, at));
    raw.remove_prefix(at + 1);
    // Nothing else that Docker escapes means anything here.
    if (eat(raw, "u003e")) unwrapped_ += '>';
    if (eat(raw, "u003c")) unwrapped_ += '<';
  }
  return without_trailing_space(unwrapped_.append(raw));
}

void LineSplitter::find_undecorated(Text raw, Line& line) {
  line.tags = Tags::NotLogged;
  line.text = raw;
  const std::size_t at = raw.find("GC(");
  if (Text rest = raw.substr(std::min(at, raw.size()));
      at < kLongestPrefix && eat_cycle(rest, line)) {
    prefix_ = raw.substr(0, at);
    line.text = rest;
    return;
  }
  // Prefixes differ from line to line in their digits.
  const auto alike = [](char one, char other) {
    return one == other || (is_digit(one) && is_digit(other));
  };
  if (prefix_ && std::ranges::equal(raw.substr(0, prefix_->size()), *prefix_, alike)) {
    line.text.remove_prefix(prefix_->size());
    return;
  }
  // Before the first cycle, only the words themselves show where a prefix ends.
  for (const Text start : {"Using ", "Trigger", "Version: ", "CPUs: ", "Heap ", "Mode: ",
                           "Parallel Workers: ", "Concurrent Workers: ", "Max Capacity: "}) {
    if (const std::size_t words = raw.find(start); words < kLongestPrefix) {
      line.text = raw.substr(words);
      return;
    }
  }
}

std::optional<TimedText> timed_text(Text text) {
  if (!text.ends_with("ms")) return std::nullopt;
  text = without_trailing_space(text.substr(0, text.size() - 2));
  const std::size_t space = text.rfind(' ');
  if (space == Text::npos) return std::nullopt;
  Text figure = text.substr(space + 1);
  const auto length = eat_time(figure, 1ms);
  if (!length || !figure.empty() || *length > kLongestPhase) return std::nullopt;
  text = text.substr(0, space);
  const std::size_t arrow = text.find('>');
  if (arrow == Text::npos) return TimedText{text, *length};
  const std::size_t sizes = text.rfind(' ', arrow) + 1;
  return TimedText{without_trailing_space(text.substr(0, sizes)), *length,
                   heap_change_in(text.substr(sizes))};
}

std::optional<HeapChange> heap_change_in(Text text) {
  const std::size_t arrow = text.find("->");
  if (arrow == Text::npos) return std::nullopt;
  const auto before = size_in(text.substr(text.rfind(' ', arrow) + 1));
  Text rest = text.substr(arrow + 2);
  const auto left = eat_size(rest);
  if (!before || !left) return std::nullopt;
  return HeapChange{*before, *left, eat(rest, "(") ? size_in(rest) : std::nullopt};
}

}  // namespace evaclab::jvm_log
