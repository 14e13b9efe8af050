#include <fmt/core.h>

#include "harness/cli/commands.hpp"
#include "harness/config/jvm/flag_meanings.hpp"
#include "harness/config/preflight.hpp"
#include "harness/experiments/compare/jobs.hpp"
#include "harness/support/strings.hpp"
#include "tests/harness/refusals.hpp"
#include "tests/support/program.hpp"

namespace evaclab {
namespace {

using Lines = std::vector<std::pair<std::string, std::string>>;

/// In these tests "S:" stands for "Shenandoah", and "G" for generational mode.
Choices choices_in(const std::string& line, const std::string& command = "run") {
  const std::string spelled = replaced(
      replaced(" " + line + " ", " G ", " -XX:S:GCMode=generational "), "S:", "Shenandoah");
  Arguments words = split(command + spelled, ' ');
  std::erase(words, "");
  return parse_command_line(words).scenario().choices;
}

RecordedSettings meaning_of(const std::string& line) {
  return Config(choices_in(line)).without_idle_choices().recorded();
}

std::vector<Arm> compared_arms(const std::string& line) {
  return arms_of(choices_in(line, "compare"));
}

std::string notes_on(const std::string& line) {
  const Config config(choices_in(line));
  ::testing::internal::CaptureStderr();
  EXPECT_EQ(refusal_of([&] { refuse_idle_options({&config, 1}); }), "(accepted)") << line;
  return ::testing::internal::GetCapturedStderr();
}

void expect_meanings(const std::string& common, const Lines& lines) {
  for (const auto& [flags, options] : lines)
    EXPECT_EQ(meaning_of(joined({common, flags}, " ")), meaning_of(joined({common, options}, " ")))
        << flags;
}

TEST(UseShenandoahGC, MeansWhatItDoesToJdk25UnlessSomethingSaysOtherwise) {
  expect_meanings("", {{"-XX:+UseS:GC", "--preset jdk25 --mode single"},
                       {"-XX:+UseS:GC G", "--preset jdk25"},
                       {"-XX:+UseS:GC --mode generational", "--preset jdk25"},
                       {"-XX:+UseS:GC --preset jdk27", "--preset jdk27 --mode single"},
                       {"-XX:+UseS:GC --preset tuned", "--preset tuned"},
                       {"-XX:+UseS:GC -XX:S:MaxEvacLABRatio=4", "--max-evac-lab-ratio 4"},
                       {"-XX:S:EvacWaste=3", "--evac-waste 3"}});
  EXPECT_EQ(notes_on("-XX:+UseS:GC"),
            "evaclab: -XX:+UseShenandoahGC means --preset jdk25 --mode single\n");
  const testing::TempFolder folder;
  EXPECT_EQ(meaning_of(folder.write("a.toml", "preset = 'tuned'") + " -XX:+UseS:GC"),
            meaning_of("--preset tuned"));
  EXPECT_EQ(meaning_of(folder.write("b.toml", "jvm-flag = ['-XX:+UseShenandoahGC', '-Xmx64m']")),
            meaning_of("-XX:+UseS:GC -Xmx64m"));
}

/// What a flag needs in order to be read.
std::string company_of(const jvm::Flag& flag) {
  const std::string name(flag.name);
  if (matches_any(name, "*GuaranteedGCInterval")) return "--mode single";
  if (matches_any(name, "*AllocationThreshold")) return "--mode single --heuristic compact";
  if (matches_any(name, "*MinTenuringAge")) return "-XX:S:GenerationalMaxTenuringAge=16";
  return name == "InitialTenuringThreshold" ? "-XX:-S:GenerationalAdaptiveTenuring" : "";
}

std::array<std::string, 2> ends_of(const jvm::Flag& flag) {
  if (flag.type == jvm::FlagType::Switch) return {"off", "on"};
  const bool is_whole = flag.type != jvm::FlagType::Number;
  return {flag.range.least == -jvm::kNoBound ? "-1e300" : spell(flag.range.least),
          flag.range.most != jvm::kNoBound ? spell(flag.range.most)
          : is_whole                       ? "18446744073709551615"
                                           : "1e300"};
}

TEST(JdkFlags, AtTheirDefaultsChangeNothing) {
  for (const jvm::Flag& flag : jvm::kFlags) {
    if (!flag.builds.jdk25 || flag.usual.empty() || flag.name == "ShenandoahGCMode") continue;
    for (const std::string mode : {"--mode single ", "--mode generational "}) {
      if (flag.name == "ShenandoahCardBarrier" && mode != "--mode single ") continue;
      const std::string line = "--preset jdk25 " + mode;
      EXPECT_EQ(meaning_of(line + spell_jvm_flag(flag.name, flag.usual)), meaning_of(line))
          << flag.name;
    }
  }
}

TEST(JdkFlags, ReachTheirPoliciesAtBothEndsOfTheirRanges) {
  // The first have tests of their own, and the JVM has no use for the others or evaclab lacks them.
  constexpr std::string_view kElsewhere =
      "*GCMode *GCHeuristics *RegionSize *NumRegions *Barrier *ImplicitGC* *SoftRefs *Uncommit* "
      "*RegionSampling* *VerifyLevel *OldCompaction* *Coalesce* *OOM* *Stride *Prefetch "
      "*SATBBuffer*";
  std::size_t tried = 0;
  for (const Preset preset : {Preset::Jdk25, Preset::Jdk27}) {
    for (const jvm::Flag& flag : jvm::kFlags) {
      const std::string name(flag.name);
      if (!flag.builds.include(preset) || matches_any(name, kElsewhere) ||
          !matches_any(name, "Shenandoah* InitialTenuringThreshold")) {
        continue;
      }
      std::vector<RecordedSettings> meanings;
      for (const std::string& end : ends_of(flag)) {
        const std::string line = fmt::format("--preset {} {} {}", name_of(preset), company_of(flag),
                                             spell_jvm_flag(name, end));
        const Config config(choices_in(line));
        EXPECT_NO_THROW(make_policies(config->policy, config->heap_settings())) << line;
        meanings.push_back(meaning_of(line));
        ++tried;
      }
      EXPECT_NE(meanings[0], meanings[1]) << name << " under " << name_of(preset);
    }
  }
  EXPECT_EQ(tried, 214U);
}

// The sizes are those that JDK 25.0.2 arrives at.
TEST(JdkFlags, SizeRegionsYoungAndObjectsAsTheJvmDoes) {
  expect_meanings(
      "--preset jdk25 -Xmx256m",
      {{"-XX:S:RegionSize=3m", "--region-size 2m"},
       {"-XX:S:RegionSize=128k -XX:S:MinRegionSize=128k", "--region-size 128k"},
       {"-XX:S:MinRegionSize=3m", "--region-size 2m"},
       {"-XX:S:TargetNumRegions=9", "--region-size 16m"},
       {"-XX:S:TargetNumRegions=10 -XX:S:MaxRegionSize=300k", "--region-size 256k"},
       {"-XX:+UseTransparentHugePages", "--region-size 2m"},
       {"-XX:+UseTransparentHugePages -XX:S:RegionSize=512k", "--region-size 2m"},
       {"-XX:+UseTransparentHugePages -Xmx16m", "--heap 16m --region-size 256k"},
       {"-Xmx3m", "--heap 3m --region-size 256k"},
       {"-Xmx257m -XX:S:RegionSize=4m", "--heap 260m --region-size 4m"},
       {"-Xmn64m", "--young 25 --policy-param max-young=25"},
       {"-XX:NewRatio=3 -XX:S:MaxYoungPercentage=50", "--young 25 --policy-param max-young=25"},
       {"-XX:NewRatio=3 -XX:NewSize=32m", "--young 12.5"},
       {"-XX:NewRatio=3 -XX:MaxNewSize=128m", "--policy-param max-young=50"},
       {"-XX:MaxNewSize=32m -XX:NewSize=64m", "--young 25 --policy-param max-young=25"},
       {"-XX:NewRatio=0", "--young 100"},
       {"-XX:+UseCompactObjectHeaders -XX:-UseCompressedOops",
        "--layout compact --compressed-refs off"},
       {"--simulate --cores 16 -XX:ConcGCThreads=10",
        "--simulate --cores 16 --gc-threads 10 --parallel-gc-threads 10"},
       {"-XX:S:AdaptiveSampleFrequencyHz=20 -XX:S:GenerationalTenuringCohortPopulationThreshold=1k",
        "--policy-param sampling-period=50ms --policy-param negligible-cohort=8k"}});
  EXPECT_EQ(Config(choices_in("--preset jdk25 -Xmx32736m"))->object_layout().reference, Bytes(4));
  EXPECT_EQ(Config(choices_in("--preset jdk25 -Xmx32737m"))->object_layout().reference, Bytes(8));
}

TEST(JdkFlags, ThatTheJvmIgnoresAreIgnoredWithANote) {
  for (const auto& [common, flag] :
       Lines{{"--preset jdk25", "-XX:MaxTenuringThreshold=3"},
             {"--preset jdk25", "-XX:+AlwaysTenure"},
             {"--preset jdk25", "-XX:ShenandoahGCHeuristics=compact"},
             {"--preset jdk25", "-XX:ShenandoahGuaranteedGCInterval=5"},
             {"--preset jdk25", "-XX:+ShenandoahOOMDuringEvacALot"},
             {"--preset jdk25 --mode single", "-Xmn64m"},
             {"--preset jdk25 -XX:+IgnoreUnrecognizedVMOptions", "-XX:ShenandoahMaxEvacLABRatio=4"},
             {"--preset jdk27", "-XX:NewRatio=2"}}) {
    EXPECT_EQ(meaning_of(joined({common, flag}, " ")), meaning_of(common)) << flag;
    EXPECT_THAT(notes_on(joined({common, flag}, " ")),
                HasSubstr(fmt::format("ignored {}, as the JVM does", flag)));
  }
}

TEST(JdkFlags, ThatTheJdkLacksAreRefused) {
  for (const auto& [line, complaint] :
       Lines{{"--preset jdk25 -XX:S:GenerationalEvacWaste=2", "JDK 25 has no"},
             {"--preset jdk25 -XX:S:OldEvacPercent=50", "JDK 25 has no"},
             {"--preset jdk27 -XX:-S:Pacing", "JDK 27 has no ShenandoahPacing"},
             {"--preset jdk27 -XX:S:MaxYoungPercentage=50", "JDK 27 has no"},
             {"--preset jdk27 -XX:S:AdaptiveDecayFactor=0.5", "JDK 27 has no"}}) {
    EXPECT_THAT(refusal_of([&line = line] { meaning_of(line); }), HasSubstr(complaint));
  }
}

TEST(JdkFlags, AreReadForEachArm) {
  const auto arms =
      compared_arms("--simulate -XX:MaxTenuringThreshold=3 --vary preset=genshen,jdk25");
  EXPECT_EQ(arms[0].config->policy.max_tenuring_age, Age(3));
  EXPECT_EQ(arms[1].config->policy.max_tenuring_age, kOldestAge);

  const auto modes = compared_arms(
      "-Xmx64m -XX:+UseS:GC -XX:S:GCHeuristics=static --vary S:GCMode=satb,generational");
  EXPECT_EQ(modes[0].config->policy.heuristic, Heuristic::Static);
  EXPECT_EQ(modes[1].config->policy.heuristic, Heuristic::Adaptive);

  const auto heaps = compared_arms("--preset jdk25 -Xmx64m -Xms64m -Xmn16m --vary Xmx=32m,64m");
  EXPECT_EQ(heaps[0].config->policy.young, Percent{50});
  EXPECT_EQ(heaps[1].config->policy.young, Percent{25});

  EXPECT_THAT(refusal_of([] { compared_arms("--preset jdk25 --vary MaxTenuringThreshold=1,15"); }),
              HasSubstr("Shenandoah ignores MaxTenuringThreshold"));
}

TEST(JdkFlags, KeepTheirMeaningAndTheirSecretsInJobs) {
  const testing::TempFolder folder;
  const std::string line =
      folder.write("a.toml", "heap = '32m'\n[policy-params]\nlearning-cycles = 9") +
      " -XX:+UseS:GC -Xmx64m -XX:S:LearningSteps=2 -Dkey=hunter2 --vary S:EvacWaste=1.2,2 "
      "--emit-jobs";
  const std::string job = job_lines(choices_in(line, "compare"), compared_arms(line), 1);
  EXPECT_THAT(job, ::testing::Not(HasSubstr("hunter2")));
  const std::string words =
      replaced(std::string(trimmed(job.substr(job.rfind(" compare ") + 9))), "'", "");
  EXPECT_EQ(compared_arms(words)[1].config.recorded(), compared_arms(line)[1].config.recorded());
}

TEST(JdkPresets, SayWhichChoicesTheJvmLacks) {
  EXPECT_EQ(
      notes_on(
          "--preset jdk25 --evac-waste 2 --pacing none --policy-param max-young=50 --loans off"),
      "");
  EXPECT_THAT(
      notes_on("--preset jdk25 --pacing assist --heuristic adaptive --max-evac-lab-ratio 4"),
      HasSubstr("JDK 25 has no flag for --pacing assist, --max-evac-lab-ratio 4,"));
  EXPECT_THAT(notes_on("--preset jdk25 --heuristic static"), HasSubstr("--heuristic static"));
  EXPECT_THAT(notes_on("--preset jdk27 --pacing jdk25"), HasSubstr("JDK 27 has no flag"));
  EXPECT_EQ(notes_on("--pacing assist"), "");
  const std::string said = testing::evaclab(
                               "run --simulate --preset jdk25 --workload churn --warmup 0s --ops 1 "
                               "-Xmx16m -Xmn2m --loans on")
                               .err;
  EXPECT_EQ(
      said,
      "evaclab: JDK 25 has no flag for --loans on, so this is not a run that the JVM could make\n");
}

TEST(JdkPresets, ResultsOfJdk27SayThatTheyAreUnverified) {
  const testing::TempFolder folder;
  const std::string load = " --simulate --workload churn --heap 16m --warmup 0s --ops 50 --json " +
                           folder / "r.json" + " --html " + folder / "r.html";
  for (const auto& [command, says_so] :
       {std::pair("run --preset jdk27", true),
        std::pair("compare --runs 1 --vary preset=jdk25,jdk27", true),
        std::pair("run --preset jdk25", false)}) {
    const std::string text = testing::evaclab(command + load).out;
    const std::string again = testing::evaclab("report " + folder / "r.json").out;
    for (const std::string& output : {text, again, folder.read("r.json"), folder.read("r.html")})
      EXPECT_EQ(output.find("preset is unverified") != std::string::npos, says_so) << command;
  }
}

TEST(OwnPresets, TakeTheFlagsThatHaveAParameterThere) {
  expect_meanings("", {{"-XX:S:InitFreeThreshold=50 -XX:S:LearningSteps=2",
                        "--policy-param learning-free=50 --policy-param learning-cycles=2"},
                       {"-XX:S:LearningSteps=2 --policy-param learning-cycles=3",
                        "--policy-param learning-cycles=3"},
                       {"-XX:S:ControlIntervalMax=10 -XX:S:RegionSize=0", ""}});
  const auto heaps = compared_arms("-Xmx64m -Xmn16m --vary heap=32m,128m");
  EXPECT_EQ(heaps[0].config->policy.young, Percent{25});
  EXPECT_EQ(heaps[1].config->policy.young, Percent{25});
}

TEST(FlagTable, NamesTheFlagOfASettingAndWhatUnlocksIt) {
  const auto words_for = [](const char* setting, const Value& value, Preset jdk, Mode mode) {
    const std::optional<JvmFlag> flag = jvm::flag_for(setting, value, jdk, mode);
    return std::string(trimmed(flag ? jvm::unlocking_switch(*flag) + " " + flag->typed : "none"));
  };
  const Duration time = std::chrono::seconds(2);
  EXPECT_EQ(words_for("guaranteed-interval", time, Preset::Jdk25, Mode::Generational),
            "UnlockExperimentalVMOptions -XX:ShenandoahGuaranteedYoungGCInterval=2000");
  EXPECT_EQ(words_for("old-evac-share", 50.0, Preset::Jdk27, Mode::Generational),
            "UnlockExperimentalVMOptions -XX:ShenandoahOldEvacPercent=50");
  EXPECT_EQ(words_for("humongous-moves", false, Preset::Jdk25, Mode::Single),
            "UnlockDiagnosticVMOptions -XX:-ShenandoahHumongousMoves");
  EXPECT_EQ(words_for("heap", 2_GiB, Preset::Jdk25, Mode::Single), "-Xmx2g");
  EXPECT_EQ(words_for("old-evac-waste", 2.0, Preset::Jdk25, Mode::Single), "none");
  EXPECT_EQ(words_for("garbage-threshold", 2.5, Preset::Jdk25, Mode::Single), "none");
}

}  // namespace
}  // namespace evaclab
