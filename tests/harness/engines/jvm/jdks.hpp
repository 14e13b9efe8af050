#pragma once

#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>

#include "tests/support/program.hpp"

namespace evaclab::testing {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;
using ::testing::Not;

/// Where ci/install-jdks puts it.
inline std::string java_of(int version) {
  const char* chosen = std::getenv("EVACLAB_JDKS");
  return (chosen != nullptr ? chosen : source_path("build-jdks")) + "/jdk" +
         std::to_string(version) + "/bin/java";
}

/// The one that built the twins, for tests that any JVM will do for.
inline const std::string kAnyJava = EVACLAB_JAVA;

/// The end of a command that runs Subject.java.
inline std::string subject(const std::string& flags, const std::string& steps,
                           const std::string& java = kAnyJava) {
  return " -- " + java + " " + flags + " -jar " EVACLAB_SUBJECT " " + steps;
}

inline std::vector<std::string> java_command(const Json& result) {
  return result.at("java-command");
}

/// For tests that need the JDKs of ci/install-jdks.
class PinnedJdks : public ::testing::Test {
 protected:
  void SetUp() override {
    for (const int version : {17, 21, 25}) {
      if (std::filesystem::exists(java_of(version))) continue;
      const std::string lack = java_of(version) + " is missing; ci/install-jdks installs it";
      ASSERT_EQ(std::getenv("EVACLAB_REQUIRE_JDKS"), nullptr) << lack;
      GTEST_SKIP() << lack;
    }
  }
};

inline void expect_refusal(const std::string& arguments, const std::string& words) {
  const Finished finished = evaclab(arguments);
  EXPECT_EQ(finished.status, 2) << arguments << "\n" << finished.err;
  EXPECT_THAT(finished.err, HasSubstr(words)) << arguments;
}

}  // namespace evaclab::testing
