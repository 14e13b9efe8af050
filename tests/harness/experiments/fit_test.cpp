#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "harness/experiments/fit/live_history.hpp"
#include "harness/experiments/fit/load_estimate.hpp"
#include "tests/support/program.hpp"

namespace evaclab::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr double kMebibyte = 1 << 20;

std::string log_fixture(const std::string& name) {
  return source_path("tests/harness/engines/gc_log/fixtures/" + name + ".log.gz");
}

/// A cycle a second, each of 100 ms and with 40 MiB allocated since the last.
std::string satb_log(unsigned cycles, unsigned paced_milliseconds = 0) {
  std::string text = "[0.001s] Using Shenandoah\n[0.001s] Heap Max Capacity: 64M\n";
  for (unsigned id = 0; id < cycles; ++id) {
    text += fmt::format(R"([{0}.900s] GC({0}) Pause Init Mark 0.010ms
[{1}.000s] GC({0}) Concurrent marking 100.000ms
[{1}.000s] GC({0}) Pause Final Mark 0.010ms
[{1}.000s] GC({0}) Concurrent cleanup {2}M->10M(64M) 0.010ms
[{1}.000s]   {3} of  1000 ms ( 1.0%): worker-1
[{1}.000s]   {3} of  1000 ms ( 1.0%): worker-2
[{1}.000s]   {4} of  1000 ms ( 1.0%): <total>
)",
                        id, id + 1, id == 0 ? 40 : 50, paced_milliseconds, 2 * paced_milliseconds);
  }
  return text;
}

std::string g1_log() {
  std::string text = "[0.001s] Using G1\n[0.001s] Heap Max Capacity: 64M\n";
  for (unsigned id = 0; id < 20; ++id) {
    text +=
        fmt::format("[{}s] GC({}) Pause Young (Normal) (G1 Evacuation Pause) {}M->12M(64M) 2ms\n",
                    id + 1, id, id == 0 ? 20 : 32);
  }
  return text;
}

fit::LogHistory history_of(const std::string& text, const LogWindow& window = {}) {
  const TempFolder folder;
  return fit::read_history({folder.write("gc.log", text)}, window);
}

TEST(Fit, ModelsATwinThatItsRunsThenResemble) {
  const Finished fitted = evaclab("fit " + log_fixture("twenty-seconds"));
  ASSERT_EQ(fitted.status, 0) << fitted.err;
  EXPECT_THAT(fitted.err, AllOf(HasSubstr("agrees with the log"), HasSubstr("Not logged")));
  const TempFolder folder;
  const Json result = run_result(folder.write("twin.toml", fitted.out) + " --seed 99");
  const Json& metrics = result["metrics"];
  EXPECT_EQ(result["config"]["heap"], 96 << 20);
  EXPECT_EQ(result["config"]["preset"], "jdk25");
  EXPECT_NEAR(metrics["bytes.allocated-per-second"].get<double>() / kMebibyte, 60, 4);
  EXPECT_NEAR(result["config"]["params"]["live-size"].get<double>() / kMebibyte, 26, 3);
  // The log's 76 cycles are one draw: runs of so small a heap settle on different tenuring ages.
  std::vector<double> cycles;
  for (int seed = 100; seed < 108; ++seed) {
    const Json run = run_result(fmt::format("{} --scale 1 --seed {}", folder / "twin.toml", seed));
    cycles.push_back(0);
    for (const char* kind : {"cycles.young", "cycles.mixed", "cycles.old"})
      cycles.back() += run["metrics"][kind].get<double>();
  }
  EXPECT_LE(std::ranges::min(cycles), 76);
  EXPECT_GE(std::ranges::max(cycles), 76);
}

TEST(Fit, KeepsPastedFlagsButNoSecret) {
  const TempFolder folder;
  const Finished fitted = evaclab(
      "fit -XX:+UseShenandoahGC -XX:ShenandoahAllocSpikeFactor=9 -XX:ShenandoahEvacWaste=2 "
      "-Dpassword=sesame " +
      folder.write("gc.log", satb_log(20)));
  ASSERT_EQ(fitted.status, 0) << fitted.err;
  EXPECT_THAT(fitted.out, AllOf(HasSubstr("\nevac-waste = 2\n"), HasSubstr("spike-allowance = 9"),
                                HasSubstr("mode = \"single\""), Not(HasSubstr("sesame"))));
}

TEST(Fit, SaysWhenTheRulesDoNotGiveTheLogsCycles) {
  const TempFolder folder;
  // No such JVM would collect a roomy heap every second.
  std::string log = satb_log(20);
  log.replace(log.find("64M"), 3, "512M");
  const Finished fitted = evaclab("fit " + folder.write("gc.log", log));
  EXPECT_THAT(fitted.err, HasSubstr("Do not trust this model: its cycle frequency is"));
  EXPECT_THAT(fitted.out, ::testing::StartsWith("# Do not trust"));
}

TEST(Fit, TakesTheLoadAloneFromG1) {
  const TempFolder folder;
  const std::string log = folder.write("gc.log", g1_log());
  EXPECT_THAT(evaclab("fit " + log).err, HasSubstr("its live size is only the least occupancy"));
  const Finished fitted = evaclab("fit --param live-size=5m -Xmx128m " + log);
  EXPECT_THAT(fitted.err, HasSubstr("Only the load is fitted"));
  EXPECT_THAT(fitted.out, AllOf(HasSubstr("allocation-rate = 20\n"), HasSubstr("\"128m\""),
                                HasSubstr("live-size = \"5m\""), HasSubstr("costs = \"jdk25\"")));
}

TEST(Fit, RefusesWhatItCannotUse) {
  const TempFolder folder;
  const std::string log = folder.write("gc.log", satb_log(20));
  std::string headless = satb_log(20);
  headless.replace(headless.find("Heap Max"), 4, "Leap");
  for (const auto& [arguments, words] : std::vector<std::pair<std::string, std::string>>{
           {"", "needs a GC log"},
           {log_fixture("generational"), "Collect at least 20 seconds and 10 cycles"},
           {log + " --warmup 12s", "too short to fit"},
           {log + " -Xmx1g", "the log's heap is 64m, not 1g"},
           {log + " --workload cache", "--workload has no effect on fit"},
           {folder.write("headless.log", headless), "give -Xmx"}}) {
    const Finished refused = evaclab("fit " + arguments);
    EXPECT_EQ(refused.status, 2) << arguments;
    EXPECT_THAT(refused.err, HasSubstr(words));
    EXPECT_EQ(refused.out, "");
  }
}

TEST(FittedLoad, LeavesOutTheTimeThatPacingTook) {
  const fit::LogHistory history = history_of(satb_log(20, 200));
  const fit::LoadEstimate load(history, fit::Footprint::of(history));
  EXPECT_TRUE(load.closed_loop);
  EXPECT_EQ(load.threads, 2);
  EXPECT_NEAR(load.rate / kMebibyte, 40 / 0.8, 0.1);
}

TEST(FittedLoad, IsOfTheLatestPartOfALongLogAndNeedsAWarmUp) {
  const fit::LogHistory history = history_of(satb_log(1000));
  EXPECT_EQ(history.seconds(), 300);
  EXPECT_TRUE(history.shortened);
  const fit::LoadEstimate load(history, fit::Footprint::of(history));
  EXPECT_FALSE(load.closed_loop);
  EXPECT_GE(load.warmup, 25);
  EXPECT_NEAR(load.rate / kMebibyte, 40, 0.1);
  // A JVM that restarts just before the end does not cost the life before.
  EXPECT_EQ(history_of(satb_log(30) + satb_log(3)).seconds(), 30);
}

TEST(FittedLoad, GrowsAsTheMarkingsShow) {
  using namespace std::chrono_literals;
  const fit::LogHistory history{.cycles = {{.kind = CycleKind::Old,
                                            .start = Instant(10s),
                                            .retained = 50_MiB,
                                            .old_garbage = 1_MiB},
                                           {.unseen_garbage = 10_MiB}},
                                .from_start = true};
  EXPECT_EQ(fit::height_at(fit::live_over_time(history), 5), 20 * kMebibyte);
}

}  // namespace
}  // namespace evaclab::testing
