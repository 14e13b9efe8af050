#include "tests/harness/engines/jvm/jdks.hpp"

namespace evaclab::testing {
namespace {

const std::string kShenandoah = "-Xmx32m -XX:+UseShenandoahGC";
const std::string kGenerational = kShenandoah + " -XX:ShenandoahGCMode=generational";

class JvmFlags : public PinnedJdks {
 protected:
  /// What evaclab put between the program's flags and -jar.
  static std::vector<std::string> added(const std::string& options, const std::string& flags,
                                        int version = 25) {
    const Finished finished =
        evaclab("run --json - " + options + subject(flags + " -Dlast", "", java_of(version)));
    EXPECT_EQ(finished.status, 0) << finished.err;
    const std::vector<std::string> words = java_command(finished.json());
    return {std::ranges::find(words, "-Dlast") + 1, std::ranges::find(words, "-jar")};
  }

  /// The program must not have run.
  static void expect_early_refusal(const std::string& command, const std::string& flags,
                                   const std::string& words, int version = 25) {
    const TempFolder folder;
    expect_refusal(command + subject(flags, "spawn=" + folder / "ids", java_of(version)), words);
    EXPECT_EQ(folder.read("ids"), "");
  }
};

TEST_F(JvmFlags, OnlyGivenOptionsBecomeFlags) {
  EXPECT_THAT(added("--seed 4", kShenandoah), ElementsAre());
  EXPECT_THAT(added("--mode generational --gc-threads 1", kShenandoah),
              ElementsAre("-XX:ShenandoahGCMode=generational", "-XX:ConcGCThreads=1"));
  EXPECT_THAT(added("--evac-waste 2.5 -XX:-ShenandoahPacing -Dkept=1", kShenandoah),
              ElementsAre("-XX:+UnlockExperimentalVMOptions", "-XX:-ShenandoahPacing", "-Dkept=1",
                          "-XX:ShenandoahEvacWaste=2.5"));
  EXPECT_THAT(added("--degenerated-gc off", kShenandoah, 17),
              ElementsAre("-XX:+UnlockDiagnosticVMOptions", "-XX:-ShenandoahDegeneratedGC"));
}

TEST_F(JvmFlags, AnOptionBecomesTheFlagThatTheCollectorReads) {
  const std::string options = "--max-tenuring-age 3";
  EXPECT_THAT(added(options, "-XX:+UseG1GC"), ElementsAre("-XX:MaxTenuringThreshold=3"));
  EXPECT_THAT(added(options + " --guaranteed-interval 2s", kGenerational),
              IsSupersetOf({"-XX:ShenandoahGenerationalMaxTenuringAge=3",
                            "-XX:ShenandoahGuaranteedYoungGCInterval=2000"}));
}

TEST_F(JvmFlags, APolicyParameterBecomesItsFlag) {
  EXPECT_THAT(
      added("--policy-param sampling-period=50ms --policy-param old-evac-share=50 --layout compact",
            kGenerational),
      ElementsAre("-XX:+UnlockExperimentalVMOptions", "-XX:+UseCompactObjectHeaders",
                  "-XX:ShenandoahOldEvacRatioPercent=50",
                  "-XX:ShenandoahAdaptiveSampleFrequencyHz=20"));
  expect_early_refusal("run --policy-param runway-margin=2", kGenerational, "has no flag");
  const Finished varied = evaclab("compare --runs 1 --json - --vary learning-cycles=1,2" +
                                  subject(kShenandoah, "", java_of(25)));
  EXPECT_THAT(varied.out, AllOf(HasSubstr("LearningSteps=1"), HasSubstr("LearningSteps=2")));
}

TEST_F(JvmFlags, OverrideTheProgramsHeapAndCollector) {
  const TempFolder folder;
  const std::string argfile =
      folder.write("args", "-Xms1g -Xmx1g -Xmn512m -XX:+UseG1GC -jar " EVACLAB_SUBJECT " collect");
  const Finished finished =
      evaclab("run --json - --heap 48m -XX:+UseShenandoahGC -- " + java_of(21) + " @" + argfile);
  ASSERT_EQ(finished.status, 0) << finished.err;
  const Json jvm = finished.json()["log"]["jvm"];
  EXPECT_EQ(jvm["collector"], "Shenandoah");
  EXPECT_EQ(jvm["max-heap"], 48 << 20);
  EXPECT_THAT(java_command(finished.json()), IsSupersetOf({"-Xms48m", "-Xmn48m"}));
}

TEST_F(JvmFlags, AScenarioMayNameTheProgram) {
  const TempFolder folder;
  const std::string scenario =
      folder.write("app.toml", "heap = '1g'\njava = '" + java_of(25) +
                                   "'\njava-arg = ['-jar', '" EVACLAB_SUBJECT "']");
  const Json result = run_result(scenario + " '-XX:+UseZGC -Xmx40m'");
  EXPECT_THAT(java_command(result),
              ElementsAre(java_of(25), "-XX:+UseZGC", "-Xmx40m", "-jar", EVACLAB_SUBJECT));
}

TEST_F(JvmFlags, AnOptionWithoutAFlagIsRefused) {
  expect_early_refusal("run --loans off", kGenerational, "--loans has no effect on a JVM");
  expect_early_refusal("run --simulate", kGenerational, "--simulate has no effect on a JVM");
  expect_early_refusal("compare --vary preset=genshen,tuned", kGenerational, "has no flag");
  expect_early_refusal("compare --vary pacing=sleep,assist", kGenerational, "has no flag");
  expect_early_refusal("run --max-evac-lab-ratio 4", kGenerational, "has no flag");
  expect_early_refusal("run --old-evac-waste 2", kShenandoah, "has no flag", 17);
}

TEST_F(JvmFlags, AVariedFlagThatChangesNothingIsRefused) {
  expect_early_refusal("compare --vary ShenandoahGCMode=satb,generational", "-XX:+UseG1GC",
                       "G1, which ignores ShenandoahGCMode; add -XX:+UseShenandoahGC");
  expect_early_refusal("compare --vary old-evac-waste=1.2,2", kShenandoah,
                       "ignores ShenandoahOldEvacWaste with -XX:ShenandoahGCMode=satb");
  expect_early_refusal("compare --vary MaxGCPauseMillis=5,50", kGenerational, "ignores MaxGCPause");
  expect_early_refusal("compare --vary ShenandoahEvacWaste=1.2,2 --evac-waste 3", kShenandoah,
                       "-XX:ShenandoahEvacWaste=3 in every arm");
  expect_early_refusal("compare --vary TieredStopAtLevl=1,4", "", "TieredStopAtLevel");
  expect_early_refusal("compare --vary ShenandoahEvacWaste=1.2,0.5", kShenandoah, "allowed range");
}

TEST_F(JvmFlags, AFlagThatOneArmReadsMayBeVaried) {
  const Finished finished = evaclab(
      "compare --runs 1 --json - --vary ShenandoahGCMode:ShenandoahOldEvacWaste="
      "satb:1.2,generational:2.0" +
      subject(kShenandoah, "", java_of(25)));
  ASSERT_EQ(finished.status, 0) << finished.err;
  EXPECT_EQ(finished.json()["arms"].size(), 2);
}

}  // namespace
}  // namespace evaclab::testing
