#include <gmock/gmock.h>

#include "tests/support/program.hpp"

namespace evaclab::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

const std::string kTiny =
    " --workload cache --heap 4m --param live=10 --simulate --ops 20 --warmup 0s ";

class Inputs : public ::testing::Test {
 protected:
  void expect_kept(const std::string& file, const std::string& arguments) const {
    const std::string before = folder.read(file);
    const Finished finished = evaclab(arguments, folder.path());
    EXPECT_EQ(finished.status, 2) << arguments;
    EXPECT_THAT(finished.err, HasSubstr("would overwrite")) << arguments;
    EXPECT_TRUE(folder.read(file) == before) << arguments;
  }

  TempFolder folder;
};

TEST_F(Inputs, NoOutputReplacesAFileThatAParameterNames) {
  shell("seq 9999 | tr 0-9 a-j | tee v.txt >w.txt", folder.path());
  shell("ln -s w.txt link", folder.path());
  const std::string shop = " --heap 16m --simulate --ops 1 --warmup 0s ";
  expect_kept("w.txt", "run --param dictionary-file=w.txt --json ./w.txt" + shop);
  expect_kept("w.txt", "run --param dictionary-file=w.txt --trace link" + shop);
  expect_kept("w.txt", "compare --vary dictionary-file=v.txt,w.txt --csv w.txt" + shop);
}

TEST_F(Inputs, NoOutputReplacesAPlugin) {
  shell("cp \"$(dirname " THROWING_PLUGIN ")\"/throwing*.so .", folder.path());
  expect_kept("throwing.so", "run --plugin throwing.so --json throwing.so" + kTiny);
  expect_kept("throwing.sim.so", "run --plugin throwing.so --html throwing.sim.so" + kTiny);
}

TEST_F(Inputs, NoOutputReplacesWhatAnExperimentKeeps) {
  const std::string compare = "compare --vary threads=1,2 --runs 1" + kTiny;
  ASSERT_EQ(evaclab(compare + "--out d", folder.path()).status, 0);
  expect_kept("d/arm-1-seed-1.json", "report d --csv d/arm-1-seed-1.json");
  expect_kept("d/experiment.json", "report d/arm-*.json --json d/experiment.json");
  expect_kept("d/experiment.json", compare + "--out d --json d/experiment.json");
  expect_kept("e/arm-2-seed-1.json", compare + "--out e/ --junit e/arm-2-seed-1.json");
}

TEST_F(Inputs, AnOutputMayGoIntoTheFolderThatOutMakes) {
  const Finished finished = evaclab(
      "compare --vary threads=1,2 --runs 1 --out new/a --json new/a/all.json --csv new/all.csv" +
          kTiny,
      folder.path());
  EXPECT_EQ(finished.status, 0) << finished.err;
  EXPECT_THAT(folder.read("new/a/all.json"), HasSubstr("threads=2"));
  EXPECT_THAT(folder.read("new/all.csv"), HasSubstr("threads=2"));
}

TEST_F(Inputs, TheGcLogReplacesItsOwnKindButNotAJvms) {
  folder.write("jvm.log",
               "[0.004s][info][gc] Using Shenandoah\n[0.1s][info][gc] GC(0) Pause Full\n");
  expect_kept("jvm.log", "run --gc-log jvm.log" + kTiny);
  for (const std::string seed : {"--seed 1", "--seed 2"}) {
    EXPECT_EQ(evaclab(("run --gc-log ours.log " + seed).append(kTiny), folder.path()).status, 0);
    EXPECT_THAT(folder.read("ours.log"), HasSubstr(seed));
  }
}

TEST_F(Inputs, AClosedStdoutDoesNotEndUpInALog) {
  const Finished run = evaclab("run --gc-log gc.log" + kTiny + ">&-", folder.path());
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(folder.read("gc.log"), Not(HasSubstr("Requests")));
}

TEST_F(Inputs, AKeyOfEndlessPartsIsRefused) {
  std::string parts;
  for (int part = 0; part < 50'000; ++part) parts += part % 2 == 0 ? "a." : "'='.";
  for (const std::string& text :
       {parts + "a=1", "[" + parts + "a]", R"(x={y="""\"""",)" + parts + "a=1}"}) {
    const Finished run = evaclab("run " + folder.write("s.toml", "\n" + text));
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr("s.toml:2: a key may have at most 16 dotted parts"));
  }
  const std::string dots(100, '.');
  folder.write("s.toml", "# " + dots + "\ndescription = \"\"\"\n\"" + dots + "\"\"\"\n");
  EXPECT_EQ(evaclab("run s.toml" + kTiny, folder.path()).status, 0);
}

TEST(Suggestions, AreMadeOnlyForASlip) {
  for (const std::string word : {"-quickly", "--from-gc-log gc.log", "--workload database"}) {
    const Finished run = evaclab("run " + word);
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, Not(HasSubstr("did you mean")));
  }
  EXPECT_THAT(evaclab("run --haep 1g").err, HasSubstr("did you mean '--heap'?"));
}

TEST(Plugins, ThatThrowAnythingBeforeTheRunAreBadInput) {
  for (const std::string moment : {"load", "list", "resolve", "rate"}) {
    const Finished run = shell("THROW_AT=" + moment + " evaclab run --plugin " THROWING_PLUGIN);
    EXPECT_EQ(run.status, 2) << moment;
    EXPECT_THAT(run.err, HasSubstr("throwing.so")) << moment;
  }
}

}  // namespace
}  // namespace evaclab::testing
