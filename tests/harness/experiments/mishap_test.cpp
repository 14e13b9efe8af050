// Failed outputs, hang-ups, poor hosts and odd text.

#include <fmt/core.h>
#include <unistd.h>

#include <csignal>

#include "tests/harness/experiments/support.hpp"

namespace evaclab::testing {
namespace {

namespace fs = std::filesystem;

const std::array<std::string, 3> kExperiments = {
    "compare --vary threads=1,2 --runs 1" + kQuickRuns,
    "search --find heap --precision 100 --runs 1" + kQuickRuns + "--ops 100 ",
    "soak --cases 1 --draw off" + kQuickRuns};

TEST(Outputs, OneThatFailsCostsNoOther) {
  const TempFolder saved;
  evaclab(kExperiments[0] + "--json " + saved / "r.json");
  std::vector<std::string> commands = {"report " + saved / "r.json "};
  commands.insert(commands.end(), kExperiments.begin(), kExperiments.end());
  for (const std::string& command : commands) {
    for (const char* mishap : {"--csv /dev/full", "> /dev/full", ">&-", "<&- >&- 2>&-"}) {
      const TempFolder folder;
      const Finished finished =
          evaclab(command + "--json b.json --html b.html " + mishap, folder.path());
      EXPECT_EQ(finished.status, 2) << command << mishap;
      EXPECT_THAT(folder.read("b.json"), HasSubstr("\"verdict\"")) << command << mishap;
      EXPECT_THAT(folder.read("b.html"), HasSubstr("</html>"));
    }
  }
}

TEST(Outputs, ALostOneHidesNoFailureAndOneTableCostsNoOther) {
  for (const std::string& command : {kExperiments[0], kExperiments[2], "run" + kQuickRuns}) {
    const TempFolder folder;
    const std::string options = "--limit 'ops.count<1' --csv /dev/full --junit j.xml";
    EXPECT_EQ(evaclab(command + options, folder.path()).status, 1) << command;
    EXPECT_THAT(folder.read("j.xml"), HasSubstr("<failure"));
  }
}

TEST(Outputs, JunitHasOnlyTheCharactersOfXml) {
  const Finished finished =
      evaclab("compare --vary 'label=a\uFFFFb\uFFFEc,\U0001F600' --runs 1 --junit -" + kQuickRuns);
  EXPECT_THAT(finished.out, AllOf(HasSubstr("label=a?b?c"), HasSubstr("label=\U0001F600")));
}

TEST(Jobs, EachIsOneLineWhateverItsWordsHold) {
  const TempFolder folder;
  const std::string out = " 'new\nline \\n %s \"$x`'";
  const Finished jobs = evaclab("compare --vary threads=1,2 --runs 2 --param 'label=a\nb' --out" +
                                    out + " --emit-jobs" + kQuickRuns,
                                folder.path());
  ASSERT_EQ(lines_in(jobs.out), 2) << jobs.out << jobs.err;
  folder.write("jobs", jobs.out);
  EXPECT_EQ(shell("for n in 1 2; do sed -n ${n}p jobs | sh; done", folder.path()).err, "");
  EXPECT_EQ(evaclab("report --fail-on-worse" + out, folder.path()).status, 0);
}

/// A soak with a `TMPDIR` of its own.
class HangUp : public ::testing::Test {
 protected:
  std::string soak(const std::string& wrapper) const {
    return "TMPDIR=" + scratch_.path() + " exec " + wrapper +
           " evaclab soak --duration 1h --case-duration 50ms --draw off --json -" + kScripted;
  }

  /// Until a case whose number matches the pattern is under way.
  void await_case(const std::string& number) const {
    const std::string file = scratch_.path() + "/[^/]*/case-" + number + "[.]json";
    wait_until([&] { return !shell("grep -ls '" + file + "' /proc/[0-9]*/cmdline").out.empty(); });
  }

  TempFolder scratch_;
};

TEST_F(HangUp, ASoakWritesItsOutputsAndCleansUp) {
  Process process(soak("env --default-signal=HUP"));
  await_case("[1-9][0-9]*");
  process.signal(SIGHUP);
  const Finished finished = process.wait();
  EXPECT_EQ(finished.status, 128 + SIGHUP);
  EXPECT_FALSE(finished.json()["cases"].empty());
  EXPECT_TRUE(fs::is_empty(scratch_.path()));
}

TEST_F(HangUp, IsIgnoredUnderNohup) {
  Process process(soak("nohup"));
  await_case("[0-9]*");
  process.signal(SIGHUP);
  await_case("[0-9]*[5-9]");
  process.signal(SIGTERM);
  EXPECT_EQ(process.wait().status, 128 + SIGTERM);
}

void expect_cause(const std::string& setting, const std::string& cause) {
  for (const std::string& command : kExperiments) {
    const Finished finished = shell(fmt::format("{} evaclab {}", setting, command));
    EXPECT_EQ(finished.status, 2) << command;
    EXPECT_THAT(finished.err, HasSubstr(cause));
    EXPECT_EQ(finished.out, "");
  }
}

TEST(PoorHost, AnUnusableTemporaryFolderIsNamed) {
  const TempFolder folder;
  expect_cause("TMPDIR=" + folder / "none", "none' (TMPDIR): No such file or directory");
  expect_cause("TMPDIR=" + folder.write("file", ""), "file' (TMPDIR): Not a directory");
}

TEST(PoorHost, TooFewFileDescriptorsAreNamed) {
  expect_cause("exec 3>&-; ulimit -n 4; exec", "Too many open files");
}

TEST(PoorHost, TooFewProcessesAreNamed) {
  // The limit does not bind root.
  const std::string unprivileged = geteuid() == 0 ? "setpriv --ruid=65534 --bounding-set=-all" : "";
  expect_cause("exec " + unprivileged + " prlimit --nproc=1", "too many processes");
}

}  // namespace
}  // namespace evaclab::testing
