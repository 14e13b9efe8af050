#include <string>
#include <utility>
#include <vector>

#include "harness/cli/commands.hpp"
#include "harness/config/jvm/flag_meanings.hpp"
#include "harness/config/preflight.hpp"
#include "harness/support/strings.hpp"
#include "tests/harness/refusals.hpp"

namespace evaclab {
namespace {

using Cases = std::vector<std::pair<std::string, std::string>>;

Config config_of(const std::string& line) {
  return Config(parse_command_line(split(trimmed("run " + line), ' ')).choices);
}

std::string objection_to(const std::string& line) {
  return refusal_of([&] {
    const Config config = config_of(line);
    refuse_idle_options({&config, 1});
  });
}

std::string warnings_about(const std::string& line) {
  ::testing::internal::CaptureStderr();
  EXPECT_EQ(objection_to(line), "(accepted)");
  return ::testing::internal::GetCapturedStderr();
}

std::string waste_factors_of(const std::string& line) {
  const Config config = config_of(line);
  std::vector<std::string> factors;
  for (const char* option : {"evac-waste", "old-evac-waste", "promo-evac-waste"}) {
    factors.push_back(spell(option_named(option)->load(*config).value()));
  }
  return joined(factors, " ");
}

TEST(WasteFactors, FollowEvacWasteUnlessSetAlsoByAPreset) {
  EXPECT_EQ(waste_factors_of(""), "2 2 2");
  EXPECT_EQ(waste_factors_of("--mode single"), "1.2 1.2 1.2");
  EXPECT_EQ(waste_factors_of("--evac-waste 3 --promo-evac-waste 1.5"), "3 3 1.5");
  EXPECT_EQ(waste_factors_of("--preset jdk25 --evac-waste 3"), "3 1.4 1.2");
}

TEST(PolicyOptions, ThatContradictOrChangeNothingAreNamed) {
  for (const auto& [line, complaint] :
       Cases{{"--min-tenuring-age 9 --max-tenuring-age 3", "9 is above --max-tenuring-age 3"},
             {"--mode none --preset tuned", "--preset has no effect with --mode none"},
             {"--mode single --loans on", "--loans has no effect with --mode single"},
             {"--preset tuned --loans on", "--reserve-sizing demand"},
             {"--heuristic passive --pacing sleep", "with --heuristic passive"},
             {"--heuristic static --trigger costs", "with --heuristic static"},
             {"--degenerated-gc off --full-gc-threshold 1", "with --degenerated-gc off"},
             {"--max-tenuring-age 1 --tenuring cost", "equal to --max-tenuring-age"},
             {"--tenuring cost --census-ignore-older off", "with --tenuring cost"}}) {
    EXPECT_THAT(objection_to(line), HasSubstr(complaint));
  }
}

TEST(JvmFlags, MeanTheSameAsTheirLongOptions) {
  for (const auto& [flags, options] : Cases{
           {"-Xmx1g -Xmx64M -XX:ConcGCThreads=3", "--heap 64m --gc-threads 3"},
           {"-Xmn16m -Xmx64m", "--heap 64m --young 25"},
           {"-XX:NewRatio=3 -XX:+ShenandoahPacing", "--young 25 --pacing sleep"},
           {"-XX:ShenandoahGCMode=passive", "--mode single --heuristic passive"},
           {"-XX:ShenandoahMaxEvacLABRatio=0", "--max-evac-lab-ratio 0"},
           {"-XX:ShenandoahEvacWaste=1.5", "--evac-waste 1.5"},
           {"-XX:ShenandoahGenerationalEvacWaste=3 -XX:ShenandoahEvacWaste=1.5", "--evac-waste 3"},
           {"-XX:ShenandoahEvacWaste=1.5 -XX:ShenandoahGenerationalEvacWaste=3 "
            "-XX:ShenandoahGCMode=satb",
            "--mode single --evac-waste 1.5"},
           {"--evac-waste 4 -XX:ShenandoahEvacWaste=1.5", "--evac-waste 4"},
           {"-XX:ShenandoahGuaranteedGCInterval=1500", "--guaranteed-interval 1.5s"},
           {"-XX:-ShenandoahGenerationalAdaptiveTenuring",
            "--min-tenuring-age 7 --max-tenuring-age 7"},
           {"-XX:InitialTenuringThreshold=3 -XX:-ShenandoahGenerationalAdaptiveTenuring",
            "--min-tenuring-age 3 --max-tenuring-age 3"}}) {
    EXPECT_EQ(config_of(flags).recorded(), config_of(options).recorded()) << flags;
  }
}

TEST(JvmFlags, AllNameRealOptionsAndValues) {
  for (const jvm::Flag& flag : jvm::kFlags) {
    EXPECT_TRUE(flag.setting.empty() || find_option(flag.setting) != nullptr ||
                jvm::declared_parameter(flag.setting) != nullptr)
        << flag.name;
  }
  for (const jvm::Translation& translation : jvm::kTranslations) {
    const std::string line = (translation.builds.own ? "" : "--preset jdk25 ") +
                             spell_jvm_flag(translation.flag, translation.value);
    EXPECT_EQ(warnings_about(line).empty(), !translation.options.empty()) << line;
  }
}

TEST(JvmFlags, ThatChangeNothingGetOneLineEach) {
  for (const char* line : {"-Xms4g", "-XX:+UseShenandoahGC", "-XX:+UnlockExperimentalVMOptions",
                           "-Xlog:gc*:file=gc.log", "--mode single -XX:ShenandoahOldEvacWaste=2"}) {
    const std::string warnings = warnings_about(line);
    EXPECT_THAT(warnings, HasSubstr(split(line, ' ').back()));
    EXPECT_EQ(std::ranges::count(warnings, '\n'), 1) << line;
  }
}

TEST(JvmFlags, WithoutACounterpartOrWithABadValueAreRefusedByName) {
  for (const auto& [flag, complaint] :
       Cases{{"-XX:+UseG1GC", "no counterpart"},
             {"-XX:ShenandoahAgingCyclePeriod=2", "--preset jdk25 takes it"},
             {"-XX:ShenandoahEvacWast=2", "did you mean 'ShenandoahEvacWaste'"},
             {"-XX:ShenandoahEvacWaste=0.5", "1 to 100"},
             {"-XX:ShenandoahPacing", "-XX:+NAME"},
             {"-Xmn16m", "needs -Xmx"}}) {
    EXPECT_THAT(objection_to(flag), ::testing::AllOf(HasSubstr(flag), HasSubstr(complaint)));
  }
}

}  // namespace
}  // namespace evaclab
