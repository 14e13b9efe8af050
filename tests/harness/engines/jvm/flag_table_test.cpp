#include <fmt/core.h>

#include <map>
#include <regex>

#include "harness/cli/commands.hpp"
#include "harness/config/jvm/flag_meanings.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/strings.hpp"
#include "tests/harness/engines/jvm/jdks.hpp"

namespace evaclab::testing {
namespace {

class FlagTableOnJdk25 : public PinnedJdks {
 protected:
  static Finished start_jvm(const std::string& flags) {
    return shell(java_of(25) +
                 " -Xint -XX:+UnlockExperimentalVMOptions -XX:+UnlockDiagnosticVMOptions " + flags +
                 " -version");
  }

  /// For each flag, the two columns that `pattern` finds after its name.
  static std::map<std::string, std::array<std::string, 2>> printed(const std::string& flag,
                                                                   const std::string& pattern) {
    std::map<std::string, std::array<std::string, 2>> columns;
    const std::regex row(R"(\s*\S+ (\w+)\s+)" + pattern + ".*");
    for (const std::string& line : split(start_jvm("-XX:+UseShenandoahGC " + flag).out, '\n')) {
      if (std::smatch match; std::regex_match(line, match, row))
        columns[match[1]] = {match[2], match[3]};
    }
    return columns;
  }
};

TEST_F(FlagTableOnJdk25, HasTheJvmsFlagsDefaultsLocksAndRanges) {
  const auto flags = printed("-XX:+PrintFlagsFinal", R"(= (\S*)\s+\{([^}]*)\})");
  const auto ranges = printed("-XX:+PrintFlagsRanges", R"(\[\s*(\S+)\s+\.\.\.\s+(\S+)\s*\])");
  for (const auto& [name, columns] : flags)
    EXPECT_TRUE(!name.starts_with("Shenandoah") || jvm::find_flag(name) != nullptr) << name;
  for (const jvm::Flag& row : jvm::kFlags) {
    const std::string name(row.name);
    SCOPED_TRACE(name);
    ASSERT_EQ(flags.contains(name), row.builds.jdk25);
    if (!row.builds.jdk25) continue;
    const auto& [value, kind] = flags.at(name);
    EXPECT_EQ(kind == "experimental", row.unlock == jvm::Unlock::Experimental);
    EXPECT_EQ(kind == "diagnostic", row.unlock == jvm::Unlock::Diagnostic);
    if (row.type < jvm::FlagType::Number) {
      EXPECT_TRUE(row.usual.empty() ||
                  spell_jvm_flag(name, value) == spell_jvm_flag(name, row.usual));
    } else if (!row.usual.empty()) {
      EXPECT_EQ(std::stod(value), std::stod(std::string(row.usual)));
    }
    if (!name.starts_with("Shenandoah") || !ranges.contains(name)) continue;
    EXPECT_EQ(std::stod(ranges.at(name)[0]), row.range.least);
    EXPECT_EQ(std::min(std::stod(ranges.at(name)[1]), 1e19), std::min(row.range.most, 1e19));
  }
}

TEST_F(FlagTableOnJdk25, AcceptsAndRefusesAsTheJvmDoes) {
  // "S:" stands for "Shenandoah", and "G" for generational mode.
  for (const char* line :
       {"-XX:S:EvacWaste=100",
        "-XX:S:EvacWaste=0.5 -XX:S:EvacWaste=2",
        "-XX:S:EvacReserve=0",
        "-XX:S:GarbageThreshold=2.5",
        "-XX:S:GarbageThreshold=0x10",
        "-XX:S:FullGCThreshold=-1",
        "-XX:S:FullGCThreshold=1t",
        "-XX:S:AdaptiveInitialConfidence=-5",
        "-XX:S:Pacing=true",
        "-XX:+S:EvacWaste",
        "-XX:S:OldEvacWaste=101",
        "-XX:S:GCMode=iu",
        "-XX:S:GCHeuristics=passive",
        "G -XX:S:GCHeuristics=bogus",
        "-XX:S:GCMode=passive -XX:S:GCHeuristics=bogus",
        "-XX:S:BorrowPercent=30",
        "-XX:+S:ElasticTLAB",
        "-XX:S:HumongousThreshold=100",
        "-XX:+IgnoreUnrecognizedVMOptions -XX:+S:ElasticTLAB",
        "-XX:+S:CardBarrier",
        "G -XX:+S:CardBarrier",
        "G -XX:-S:CardBarrier",
        "-XX:-S:SATBBarrier",
        "-XX:S:GCMode=passive -XX:-S:SATBBarrier",
        "-XX:S:GenerationalMinTenuringAge=16",
        "G -XX:S:GenerationalMinTenuringAge=16",
        "G -XX:-S:GenerationalAdaptiveTenuring -XX:S:GenerationalMinTenuringAge=16",
        "G -XX:MaxTenuringThreshold=0",
        "G -XX:MaxTenuringThreshold=17",
        "-XX:S:RegionSize=128k",
        "-XX:S:RegionSize=25m",
        "-XX:S:RegionSize=26m",
        "-XX:S:MinRegionSize=64k",
        "-XX:S:MinRegionSize=32m",
        "-XX:S:MaxRegionSize=128k",
        "-Xmx2m",
        "-Xmx3m",
        "-Xmx1.5g",
        "-Xms300m",
        "G -Xmn0",
        "G -Xmn8m",
        "G -XX:NewRatio=0",
        "-XX:ConcGCThreads=0",
        "-XX:ConcGCThreads=3",
        "-XX:ConcGCThreads=3 -XX:ParallelGCThreads=2",
        "-XX:GCCardSizeInBytes=128",
        "-XX:GCCardSizeInBytes=300",
        "-XX:+UseG1GC"}) {
    const std::string flags = replaced(replaced(fmt::format("-XX:+UseS:GC -Xmx256m {}", line),
                                                " G ", " -XX:S:GCMode=generational "),
                                       "S:", "Shenandoah");
    std::string refusal;
    try {
      const Config config(parse_command_line(split("run --preset jdk25 " + flags, ' ')).choices);
    } catch (const UsageError& error) {
      refusal = error.what();
    }
    EXPECT_EQ(refusal.empty(), start_jvm(flags).status == 0) << flags << "\n" << refusal;
  }
}

}  // namespace
}  // namespace evaclab::testing
