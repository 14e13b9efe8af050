#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>
#include <sstream>

#include "harness/documents/saved.hpp"
#include "harness/documents/tables.hpp"

namespace evaclab {
namespace {

/// XML can hold no control character, U+FFFE, U+FFFF or byte that is not UTF-8, even escaped.
std::string xml_safe(const std::string& text) {
  auto safe = Json::parse(to_text(text)).get<std::string>();
  const auto is_control = [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; };
  std::ranges::replace_if(safe, is_control, '?');
  for (const char* forbidden : {"\uFFFE", "\uFFFF"}) boost::replace_all(safe, forbidden, "?");
  return safe;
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

  void mark(pugi::xml_node test, Outcome outcome, const std::string& type,
            const std::string& text) {
    if (outcome == Outcome::Ok) return;
    const bool skipped = outcome == Outcome::Interrupted;
    const bool error = outcome == Outcome::Crash || outcome == Outcome::Hang;
    pugi::xml_node mark = test.append_child(skipped ? "skipped" : error ? "error" : "failure");
    count(skipped ? "skipped" : error ? "errors" : "failures");
    if (!skipped) set_attribute(mark, "type", type);
    set_attribute(mark, "message", text.substr(0, text.find('\n')));
    mark.text() = xml_safe(text).c_str();
  }

 private:
  void count(const char* total) { node_.attribute(total) = node_.attribute(total).as_uint() + 1; }

  pugi::xml_node node_;
  double seconds_ = 0;
};

std::string case_name(const std::string& group, const Json& seed) {
  return fmt::format("{}, seed {}", group, to_text(seed));
}

void add_suite(pugi::xml_node root, const Json& document) {
  const std::string scenario = document.value("scenario", "");
  Suite suite(root, "evaclab." + kind_of(document) + (scenario.empty() ? "" : "." + scenario));
  for (const auto& [group, result] : runs_in(document)) {
    const double seconds = result->value("seconds", metric_of(*result, "run.seconds").value_or(0));
    suite.mark(suite.add_case(case_name(group, result->at("config").at("seed")), seconds),
               saved_outcome(*result), result->at("outcome"), failure_text(*result));
  }
  for (const Json& run : document.value("missing", Json::array())) {
    suite.mark(suite.add_case(case_name(run.at("arm"), run.at("seed")), 0), Outcome::Interrupted,
               "", "It has not been run.");
  }
  if (document.contains("regression")) {
    const Json gate = {{"message", document["verdict"]}, {"command", document["command"]}};
    suite.mark(suite.add_case("no arm is worse than the baseline", 0),
               document["regression"] == true ? Outcome::Limit : Outcome::Ok, "worse",
               failure_text(gate));
  }
}

}  // namespace

std::string junit_text(const std::vector<Json>& documents) {
  pugi::xml_document xml;
  const pugi::xml_node root = xml.append_child("testsuites");
  for (const Json& document : documents) add_suite(root, document);
  std::ostringstream text;
  xml.save(text, "  ");
  return text.str();
}

}  // namespace evaclab
