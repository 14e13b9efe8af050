#pragma once

#include <functional>
#include <string>
#include <vector>

#include "harness/engines/gc_log/gc_log.hpp"
#include "tests/support/program.hpp"

namespace evaclab::testing {

inline const std::vector<std::string> kFixtures = {
    "generational", "satb",   "satb-17",      "satb-21",       "g1",        "zgc",
    "parallel",     "serial", "futile-mixed", "failed-copies", "humongous", "overload"};

inline std::string fixture_path(const std::string& name) {
  return source_path("tests/harness/engines/gc_log/fixtures/" + name + ".log.gz");
}

inline std::string fixture_text(const std::string& name) {
  return shell("gzip -dc " + fixture_path(name)).out;
}

inline RunResult read_fixture(const std::string& name, const LogWindow& window = {}) {
  return result_from_gc_log({fixture_path(name)}, window);
}

inline RunResult read_text(const std::string& text, const LogWindow& window = {}) {
  const TempFolder folder;
  return result_from_gc_log({folder.write("gc.log", text)}, window, {}, true);
}

/// Each line, without its end, is replaced by what `change` makes of it.
inline std::string each_line(std::string_view text,
                             const std::function<std::string(std::string)>& change) {
  std::string changed;
  for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos;
       text.remove_prefix(end + 1)) {
    changed += change(std::string(text.substr(0, end)));
  }
  return changed;
}

/// The lines that a JVM writes for `-Xlog:gc`.
inline std::string plain_gc_lines(std::string_view text) {
  return each_line(text, [](const std::string& line) {
    const std::size_t tags = line.find("][gc");
    return tags != std::string::npos && line[tags + 4] != ',' ? line + "\n" : "";
  });
}

}  // namespace evaclab::testing
