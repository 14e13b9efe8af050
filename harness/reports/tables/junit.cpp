#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "harness/model/json/documents.hpp"
#include "harness/reports/tables/runs.hpp"
#include "harness/reports/text/text.hpp"

namespace evaclab {
namespace {

/// XML can hold no control character, U+FFFE, U+FFFF or byte that is not UTF-8, even escaped.
std::string xml_safe(const std::string& text) {
  std::string safe = valid_utf8(text);
  const auto is_control = [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; };
  std::ranges::replace_if(safe, is_control, '?');
  return replaced(replaced(safe, "\uFFFE", "?"), "\uFFFF", "?");
}

void set_attribute(pugi::xml_node node, const char* name, const std::string& value) {
  node.append_attribute(name) = xml_safe(value).c_str();
}

class Suite {
 public:
  Suite(pugi::xml_node root, const std::string& name) : node_(root.append_child("testsuite")) {
    set_attribute(node_, "name", name);
    for (const char* total : {"tests", "failures", "errors", "skipped", "time"}) {
      node_.append_attribute(total) = 0;
    }
  }

  pugi::xml_node add_case(const std::string& name, double seconds) {
    pugi::xml_node test = node_.append_child("testcase");
    set_attribute(test, "classname", node_.attribute("name").value());
    set_attribute(test, "name", name);
    set_attribute(test, "time", fmt::format("{:.3f}", seconds));
    count("tests");
    seconds_ += seconds;
    node_.attribute("time") = fmt::format("{:.3f}", seconds_).c_str();
    return test;
  }

  void mark(pugi::xml_node test, Outcome outcome, std::string_view type, const std::string& text) {
    if (outcome == Outcome::Ok) return;
    const bool skipped = outcome == Outcome::Interrupted;
    const bool error = outcome == Outcome::Crash || outcome == Outcome::Hang;
    pugi::xml_node mark = test.append_child(skipped ? "skipped" : error ? "error" : "failure");
    count(skipped ? "skipped" : error ? "errors" : "failures");
    if (!skipped) set_attribute(mark, "type", std::string(type));
    set_attribute(mark, "message", text.substr(0, text.find('\n')));
    mark.text() = xml_safe(text).c_str();
  }

 private:
  void count(const char* total) { node_.attribute(total) = node_.attribute(total).as_uint() + 1; }

  pugi::xml_node node_;
  double seconds_ = 0;
};

void add_gate(Suite& suite, const Comparison& comparison) {
  for (const auto& [arm, seed] : comparison.missing) {
    suite.mark(suite.add_case(run_title(arm, seed), 0), Outcome::Interrupted, "",
               "It has not been run.");
  }
  if (!comparison.regression) return;
  suite.mark(suite.add_case("no arm is worse than the baseline", 0),
             *comparison.regression ? Outcome::Limit : Outcome::Ok, "worse",
             failure_text({.command = comparison.command, .message = comparison.verdict}));
}

void add_suite(pugi::xml_node root, const Document& document) {
  const std::string scenario =
      std::visit(Overloaded{[](const RunResult&) { return std::string(); },
                            [](const Heading& heading) { return heading.scenario; }},
                 document);
  Suite suite(
      root, fmt::format("evaclab.{}{}", kind_of(document), scenario.empty() ? "" : "." + scenario));
  for (const auto& [group, run, has_seed] : runs_in(document)) {
    const double seconds =
        run.seconds ? to_seconds(*run.seconds) : run.metrics[metric::kRunSeconds].value_or(0);
    suite.mark(suite.add_case(has_seed ? run_title(group, run.config.seed) : group, seconds),
               run.outcome, name_of(run.outcome), failure_text(run));
  }
  if (const auto* const comparison = std::get_if<Comparison>(&document))
    add_gate(suite, *comparison);
}

}  // namespace

std::string junit_text(std::span<const Document> documents) {
  pugi::xml_document xml;
  const pugi::xml_node root = xml.append_child("testsuites");
  for (const Document& document : documents) add_suite(root, document);
  std::ostringstream text;
  xml.save(text, "  ");
  return text.str();
}

}  // namespace evaclab
