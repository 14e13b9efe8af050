#include <unistd.h>

#include "tests/harness/engines/runs.hpp"

namespace evaclab::testing {
namespace {

const std::string kSmallRun =
    " evaclab run --workload stress --heap 4m --warmup 0s --ops 2000 --rate 0 --gc-threads 4";

void expect_refusal(const Finished& run, const std::string& cause) {
  EXPECT_EQ(run.status, 2) << run.out << run.err;
  EXPECT_THAT(run.err, HasSubstr(cause));
}

TEST(BadHost, AnAddressSpaceLimitIsNamed) {
  for (const char* options : {"", " --simulate"}) {
    expect_refusal(shell("ulimit -v 4000000;" + kSmallRun + options), "ulimit -v allows 3.81 GiB");
  }
}

TEST(BadHost, EveryThreadMayFindNoRoomForItsStack) {
  // Each step makes room for one more: the watchdog, the controller, a mutator.
  for (const int gibibytes : {1, 3, 5}) {
    expect_refusal(
        shell(fmt::format("ulimit -s {}; ulimit -d {};{}", 2 << 20, gibibytes << 20, kSmallRun)),
        "ulimit -d allows");
  }
}

TEST(BadHost, EveryThreadMayBeOneTooMany) {
  // In a user namespace of its own, the limit counts this run's threads alone. Root has no limit.
  const std::string alone = getuid() == 0 ? "setpriv --reuid 54321" : "unshare --user";
  if (shell(alone + " evaclab --version").status != 0) GTEST_SKIP() << "cannot " << alone;
  // The fifth thread is the first of the collector's workers.
  for (int threads = 1; threads <= 4; ++threads) {
    expect_refusal(shell(fmt::format("{} prlimit --nproc={}{}", alone, threads, kSmallRun)),
                   fmt::format("ulimit -u, {}", threads));
  }
}

TEST(BadHost, TooFewDescriptorsAreRefusedBeforeTheRun) {
  const TempFolder folder;
  const Finished run = shell(
      "exec 3>&- 4>&-; prlimit --nofile=5 evaclab run --workload stress --heap 4m --warmup 0s "
      "--ops 9 --json r.json --gc-log gc.log",
      folder.path());
  expect_refusal(run, "ulimit -n allows 5");
  EXPECT_EQ(run.out, "");
}

TEST(BadHost, AnUnusableTemporaryFolderIsNamed) {
  expect_refusal(shell("TMPDIR=/dev/null/none" + kSmallRun + " --json -"),
                 "'/dev/null/none' (TMPDIR)");
}

std::string out_of_memory(const std::string& options) {
  return text_at(run_result("--simulate --heap 8m --workload " + options, 3), "message");
}

TEST(OutOfMemory, SaysWhereTheLoadsSizeCameFrom) {
  for (const char* workload : {"cache", "trees"}) {
    EXPECT_THAT(out_of_memory(workload), HasSubstr("1 GiB; with --param live=40 it follows"));
  }
  EXPECT_THAT(out_of_memory("warehouse --param live=150"), HasSubstr("keeps 150% of a heap"));
  EXPECT_THAT(out_of_memory("cache --param entries=100000"), Not(HasSubstr("live")));
}

TEST(Stress, CountsItsTablesAsLive) {
  const Json result = run_result(
      "--simulate --workload stress --heap 4m --threads 64 --param live=20 --mode single "
      "--rate 0 --warmup 0s --ops 2000");
  const Json& sizes = result["config"]["params"];
  EXPECT_NEAR(sizes["slots"].get<double>() * 4 * 64 + sizes["kept-size"].get<double>(),
              0.2 * (4 << 20), 1);
}

const std::string kUnruly = "--plugin '" UNRULY_PLUGIN "' --heap 8m --warmup 0s --ops 5 ";

TEST(Exception, FromFiguresCostsNothingElse) {
  const Json result = run_result(kUnruly + "--param throws-in=figures --param standard=on", 4);
  EXPECT_EQ(text_at(result, "outcome"), "crash");
  EXPECT_THAT(text_at(result, "message"), HasSubstr("no figures today"));
  EXPECT_EQ(metric(result, "ops.count"), 5);
  EXPECT_TRUE(result.contains("checksum"));
}

TEST(Exception, OfNoStandardTypeIsReportedFromAnyCallback) {
  for (const char* platform : {"", " --simulate"}) {
    for (const char* callback : {"set_up", "make_client", "reschedule", "next_follow_up", "serve",
                                 "checksum", "audit", "figures"}) {
      const Json result = run_result(kUnruly + "--param throws-in=" + callback + platform, 4);
      EXPECT_THAT(text_at(result, "message"), HasSubstr("no std::exception")) << callback;
    }
  }
}

}  // namespace
}  // namespace evaclab::testing
