#include <csignal>
#include <filesystem>
#include <thread>

#include "tests/harness/engines/runs.hpp"

namespace evaclab::testing {
namespace {

struct Trouble {
  std::string name;
  std::string options;
  int status;
  std::string outcome;
  std::string message;
};

void PrintTo(const Trouble& trouble, std::ostream* out) { *out << trouble.name; }

class Troubles : public ::testing::TestWithParam<Trouble> {};

TEST_P(Troubles, GiveTheirOutcomeAndACommandThatRepeatsThem) {
  const Trouble& trouble = GetParam();
  const TempFolder folder;
  const Finished run = evaclab(
      "run " + kProbe + "--ops 200 --rate 0 --json r.json " + trouble.options, folder.path());
  ASSERT_EQ(run.status, trouble.status) << run.out << run.err;
  const Json result = Json::parse(folder.read("r.json"));
  EXPECT_EQ(text_at(result, "outcome"), trouble.outcome);
  EXPECT_THAT(text_at(result, "message"), HasSubstr(trouble.message));
  EXPECT_THAT(run.out, HasSubstr(trouble.message));
  EXPECT_THAT(run.out, HasSubstr(text_at(result, "command")));
  EXPECT_EQ(result.contains("checksum"), trouble.outcome == "limit");
  EXPECT_EQ(shell(text_at(result, "command")).status, trouble.status);
}

INSTANTIATE_TEST_SUITE_P(
    Run, Troubles,
    ::testing::ValuesIn(std::vector<Trouble>{
        {"limit", "--limit 'ops.count < 200' --limit 'ops.count>0'", 1, "limit", "it was 200"},
        {"unmeasured_limit", "--limit 'tenuring.mean<9'", 1, "limit", "not measured"},
        {"out_of_memory", "--param trouble=hoard --threads 3", 3, "out-of-memory", ""},
        {"corruption", "--param trouble=corruption", 4, "corrupt", "the probe found damage"},
        {"corruption_in_set_up", "--param trouble=corruption --param in-set-up=on", 4, "corrupt",
         "the probe found damage"},
        {"simulated_corruption", "--param trouble=corruption --simulate", 4, "corrupt", "damage"},
        {"exception", "--param trouble=exception", 4, "crash", "the probe gave up"},
        {"segfault", "--param trouble=segfault", 4, "crash", "SIGSEGV"},
        {"simulated_segfault", "--param trouble=segfault --simulate", 4, "crash", "SIGSEGV"},
        {"abort", "--param trouble=abort", 4, "crash", "SIGABRT"},
        {"stack_overflow", "--param trouble=overflow", 4, "crash", "mutator-0"},
        {"spin", "--param trouble=spin --watchdog 1s", 4, "hang", "mutator-0"},
        {"deadlock", "--param trouble=deadlock --watchdog 1s", 4, "hang", "mutator-0"},
        {"simulated_spin", "--param trouble=spin --watchdog 1s --simulate", 4, "hang", "mutator-0"},
        {"simulated_deadlock", "--param trouble=deadlock --simulate", 4, "hang", "mutator-0"},
    }));

TEST(OutOfMemory, ALiveSetLargerThanTheHeapExits3WithItsResult) {
  for (const char* mode : {"generational", "single", "none"}) {
    const Json result =
        run_result(fmt::format("--workload cache --param live=150 --heap 16m --mode {}", mode), 3);
    EXPECT_EQ(text_at(result, "outcome"), "out-of-memory");
    EXPECT_EQ(metric(result, "run.seconds"), 0);
    EXPECT_EQ(result["before-window"]["cycles.full"] > 0, mode != std::string("none"));
  }
}

TEST(Refusal, FromSetUpIsBadInput) {
  const Finished run = evaclab("run " + kProbe + "--param trouble=refusal --param in-set-up=on");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("probe: the probe cannot do that"));
}

/// Sends the signal once the probe has reached its trouble, and returns the result.
Json interrupted(const std::string& options, int signal) {
  const TempFolder folder;
  Process run(
      "exec evaclab run " + kProbe + "--duration 1h --json r.json --param touch=go " + options,
      folder.path());
  while (!std::filesystem::exists(folder / "go")) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  run.signal(signal);
  const Finished finished = run.wait();
  EXPECT_EQ(finished.status, 128 + signal);
  EXPECT_THAT(finished.out, HasSubstr("interrupted"));
  return Json::parse(folder.read("r.json"));
}

TEST(Interruption, WritesWhatWasMeasured) {
  for (const auto& [options, signal] : {std::pair("", SIGINT), std::pair("--threads 4", SIGTERM),
                                        std::pair("--simulate --duration 100d", SIGINT)}) {
    const Json result = interrupted(options, signal);
    EXPECT_EQ(text_at(result, "outcome"), "interrupted");
    EXPECT_GE(metric(result, "ops.count"), 25);
    EXPECT_GE(metric(result, "run.seconds"), 0.1);
  }
}

TEST(Interruption, EndsAWarmUpAndASetUpThatNeverWould) {
  for (const char* options : {"--warmup 1h", "--param in-set-up=on --param trouble=spin"}) {
    const Json result = interrupted(options, SIGINT);
    EXPECT_EQ(text_at(result, "outcome"), "interrupted");
    EXPECT_EQ(metric(result, "ops.count"), 0);
  }
}

TEST(FullDisk, KeepsTheEarlierResultAndSaysWhy) {
  const TempFolder folder;
  folder.write("r.json", "earlier");
  const Finished run =
      shell("ulimit -f 4; evaclab run " + kProbe + "--ops 9 --json r.json", folder.path());
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("cannot write 'r.json': File too large"));
  EXPECT_THAT(run.out, HasSubstr("Requests"));
  EXPECT_EQ(shell("ls -A; cat r.json", folder.path()).out, "r.json\nearlier");
}

TEST(FullDisk, LosesOneLogButNotTheResult) {
  const Finished run = evaclab("run " + kProbe + "--ops 9 --gc-log /dev/full --json -");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("No space left"));
  EXPECT_EQ(metric(run.json(), "ops.count"), 9);
}

}  // namespace
}  // namespace evaclab::testing
