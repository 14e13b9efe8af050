#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>
#include <string>
#include <thread>

#include "tests/support/program.hpp"

namespace evaclab::testing {

using ::testing::AllOf;
using ::testing::Ge;
using ::testing::HasSubstr;
using ::testing::Le;
using ::testing::Not;
using ::testing::StartsWith;

inline const std::string kScripted =
    " --plugin '" SCRIPTED_PLUGIN "' --workload scripted --heap 4m --warmup 0s ";
/// A run takes a few milliseconds, and collects.
inline const std::string kQuickRuns = kScripted + "--simulate --ops 2000 ";

/// The document of `evaclab ARGUMENTS`.
inline Json document_of(const std::string& arguments, int expected_status = 0) {
  const Finished finished = evaclab(arguments + " --json -");
  EXPECT_EQ(finished.status, expected_status) << finished.err;
  return finished.json();
}

inline void expect_refusal(const std::string& arguments, const std::string& reason) {
  const Finished finished = evaclab(arguments);
  EXPECT_EQ(finished.status, 2) << arguments;
  EXPECT_THAT(finished.err, HasSubstr(reason));
}

inline pugi::xml_document parse_xml(const std::string& text) {
  pugi::xml_document xml;
  EXPECT_TRUE(xml.load_string(text.c_str())) << text;
  return xml;
}

inline std::size_t count_of(const pugi::xml_document& xml, const char* path) {
  return xml.select_nodes(path).size();
}

inline std::ptrdiff_t lines_in(const std::string& text) { return std::ranges::count(text, '\n'); }

/// The test's own time limit ends a wait that is in vain.
inline void wait_until(const auto& condition) {
  while (!condition()) std::this_thread::sleep_for(std::chrono::milliseconds(5));
}

}  // namespace evaclab::testing
