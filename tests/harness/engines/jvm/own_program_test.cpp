#include <csignal>
#include <sstream>
#include <thread>

#include "tests/harness/engines/jvm/jdks.hpp"

namespace evaclab::testing {
namespace {

const std::string kSmall = "-Xmx32m -XX:+UseSerialGC";

Json program_result(const std::string& arguments, int status = 0) {
  const Finished finished = evaclab("run --json - " + arguments);
  EXPECT_EQ(finished.status, status) << finished.err;
  return finished.json();
}

bool eventually(const std::function<bool()>& holds) {
  for (int attempt = 0; attempt < 3000 && !holds(); ++attempt) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return holds();
}

/// Of those that the step `spawn=ids` has listed.
int processes_left(const TempFolder& folder) {
  std::istringstream ids(folder.read("ids"));
  int listed = 0;
  int left = 0;
  for (pid_t id = 0; ids >> id; ++listed) left += kill(id, 0) == 0 ? 1 : 0;
  EXPECT_EQ(listed, 2);
  return left;
}

TEST(OwnProgram, IsMeasuredForItsWholeLife) {
  const Json result = program_result(subject(kSmall, "keep=4 allocate=200 collect sleep=200"));
  const Json& metrics = result["metrics"];
  EXPECT_EQ(result["engine"], "jvm");
  EXPECT_EQ(result["config"]["heap"], 32 << 20);
  EXPECT_GT(metrics["run.seconds"], 0.2);
  EXPECT_GT(metrics["cycles.young"], 10);
  EXPECT_EQ(metrics["cycles.full"], 1);
  EXPECT_GT(metrics["gc.cpu"], 0);
  EXPECT_FALSE(metrics.contains("ops.count") || metrics.contains("latency.max"));
}

TEST(OwnProgram, ItsSummarySaysWhatWasPromoted) {
  EXPECT_THAT(evaclab("run " + subject(kSmall, "keep=4 allocate=200")).out,
              ::testing::HasSubstr("\nPromoted "));
}

TEST(OwnProgram, GcCpuLeavesOutTheProgramsOwnWork) {
  const Json metrics = program_result(subject(kSmall, "spin=400"))["metrics"];
  EXPECT_EQ(metrics["pause.count"], 0);
  EXPECT_LT(metrics["gc.cpu"], 0.02);
}

TEST(OwnProgram, IsStoppedAfterAWindowThatLeavesOutTheWarmUp) {
  const Finished finished = evaclab("run --json - --warmup 1500ms --duration 200ms" +
                                    subject(kSmall, "hook=bye collect sleep=60000"));
  ASSERT_EQ(finished.status, 0) << finished.err;
  EXPECT_THAT(finished.err, HasSubstr("<bye>"));
  const Json result = finished.json();
  EXPECT_DOUBLE_EQ(result["metrics"]["run.seconds"], 0.2);
  EXPECT_EQ(result["metrics"]["cycles.full"], 0);
  EXPECT_EQ(result["before-window"]["cycles.full"], 1);
}

TEST(OwnProgram, KeepsItsArgumentsFlagsAndLogs) {
  const TempFolder folder;
  const Finished finished =
      evaclab("run" + subject(kSmall + " -Xlog:disable -Xlog:gc:file=own.log",
                              "flags collect '' ' a  b ' '$(touch x)' @y -- --json -Xmx1g"),
              folder.path());
  ASSERT_EQ(finished.status, 0) << finished.err;
  EXPECT_THAT(finished.err,
              ::testing::MatchesRegex("<-Xmx32m>\n<-XX:\\+UseSerialGC>\n<-Xlog:disable>\n"
                                      "<-Xlog:gc:file=own.log>\n<-Xlog:gc\\*[^\n]*>\n"
                                      "<>\n< a  b >\n<.\\(touch x\\)>\n<@y>\n<-->\n<--json>\n"
                                      "<-Xmx1g>\n"));
  EXPECT_THAT(folder.read("own.log"), HasSubstr("Pause Full"));
  EXPECT_EQ(shell("ls", folder.path()).out, "own.log\n");
}

TEST(OwnProgram, FailsWithItsOwnMessage) {
  const Json crash = program_result(subject(kSmall, "sorry exit=7"), 4);
  EXPECT_EQ(crash["outcome"], "crash");
  EXPECT_THAT(crash["message"], AllOf(HasSubstr("status 7"), HasSubstr("<sorry>")));
  for (const char* steps : {"keep=64", "lose-thread"}) {
    EXPECT_THAT(program_result(subject(kSmall, steps), 3)["message"],
                HasSubstr("OutOfMemoryError"));
  }
  EXPECT_EQ(program_result("--heap 1m" + subject(kSmall, ""), 3)["outcome"], "out-of-memory");
  EXPECT_EQ(program_result(subject(kSmall, "java.lang.OutOfMemoryError"))["outcome"], "ok");
}

TEST(OwnProgram, IsRefusedWithTheCause) {
  expect_refusal("run" + subject("-XX:+NoSuchFlag", ""), "Unrecognized VM option 'NoSuchFlag'");
  expect_refusal("run --warmup 1h" + subject(kSmall, ""), "within --warmup 1h");
  expect_refusal("run -- ./start.sh", "must be followed by a java command");
  expect_refusal("run -- java -version", "names no program");
  expect_refusal("run --rate 5" + subject("", ""), "--rate has no effect on your own program");
  expect_refusal("run --param live=5" + subject("", ""), "no effect on your own program");
  expect_refusal("run --limit 'latency.p99<1ms'" + subject("", ""), "cannot be measured");
  expect_refusal("search --find rate" + subject("", ""), "--find rate has no effect");
  expect_refusal("soak" + subject("", ""), "has no effect on soak");
}

TEST(OwnProgram, LeavesNoProcessBehind) {
  const TempFolder folder;
  EXPECT_EQ(evaclab("run" + subject(kSmall, "spawn=ids"), folder.path()).status, 0);
  EXPECT_EQ(processes_left(folder), 0);
}

TEST(OwnProgram, DoesNotOutliveEvaclab) {
  for (const char* command : {"run", "compare --vary heap=32m,48m"}) {
    for (const int signal : {SIGINT, SIGKILL}) {
      const TempFolder folder;
      Process process("exec evaclab " + (command + subject(kSmall, "spawn=ids sleep=60000")),
                      folder.path());
      ASSERT_TRUE(eventually([&] { return !folder.read("ids").empty(); }));
      process.signal(signal);
      EXPECT_EQ(process.wait().status, 128 + signal);
      EXPECT_TRUE(eventually([&] { return processes_left(folder) == 0; })) << command << signal;
    }
  }
}

TEST(OwnProgram, IsComparedInJobsAndResumed) {
  const TempFolder folder;
  const std::string compare = "compare --vary heap=16m,256m --metric cycles.young --out results ";
  const std::string program = subject(kSmall, "allocate=100 'two words'");
  const Finished jobs = evaclab(compare + "--runs 2 --emit-jobs" + program, folder.path());
  ASSERT_EQ(shell(jobs.out, folder.path()).status, 0) << jobs.out;
  const std::string first = folder.read("results/arm-1-seed-1.json");
  ASSERT_THAT(first, HasSubstr("two words"));

  const Finished resumed = evaclab(compare + "--runs 6 --json -" + program, folder.path());
  ASSERT_EQ(resumed.status, 0) << resumed.err;
  EXPECT_THAT(resumed.json()["verdict"], HasSubstr("heap=256m is better"));
  EXPECT_EQ(folder.read("results/arm-1-seed-1.json"), first);
  const Finished other = evaclab(compare + "--runs 6" + subject(kSmall, "x"), folder.path());
  EXPECT_EQ(other.status, 2) << other.err;
}

TEST(OwnProgram, HasItsSmallestHeapFound) {
  const Finished finished = evaclab("search --find heap --runs 1 --precision 20 --json -" +
                                    subject("-Xms64m -Xmx64m -XX:+UseSerialGC", "keep=20"));
  ASSERT_EQ(finished.status, 0) << finished.err;
  EXPECT_NEAR(finished.json()["arms"][0]["found"], 26 << 20, 6 << 20);
}

}  // namespace
}  // namespace evaclab::testing
