#include <fmt/core.h>

#include <string>
#include <utility>
#include <vector>

#include "harness/cli/commands.hpp"
#include "harness/config/flag_notes.hpp"
#include "harness/experiments/compare/jobs.hpp"
#include "harness/experiments/compare/judgement.hpp"
#include "harness/support/host.hpp"
#include "tests/harness/refusals.hpp"
#include "tests/support/program.hpp"

namespace evaclab {
namespace {

using ::testing::AllOf;
using Cases = std::vector<std::pair<std::string, std::string>>;

constexpr const char* kProduction =
    "-server -Xms6g -Xmx6g -Xss512k -XX:+UseShenandoahGC -XX:ShenandoahGCMode=generational "
    "-XX:+UnlockExperimentalVMOptions -XX:+UnlockDiagnosticVMOptions -XX:ShenandoahEvacWaste=1.5 "
    "-XX:-ShenandoahUncommit -XX:ConcGCThreads=3 -XX:ParallelGCThreads=6 -XX:+AlwaysPreTouch "
    "-XX:+UseNUMA -XX:+UseTransparentHugePages -XX:+UseStringDeduplication "
    "-XX:+UseContainerSupport "
    "-XX:MaxRAMPercentage=75.0 -XX:InitialRAMPercentage=50.0 -XX:MaxDirectMemorySize=1g "
    "-XX:MaxMetaspaceSize=512m -XX:ReservedCodeCacheSize=256m -XX:+ParallelRefProcEnabled "
    "-XX:MaxGCPauseMillis=50 -XX:+ExplicitGCInvokesConcurrent -XX:+HeapDumpOnOutOfMemoryError "
    "-XX:HeapDumpPath=/var/dumps -XX:ErrorFile=/var/log/hs_err_%p.log -XX:+ExitOnOutOfMemoryError "
    "-XX:-OmitStackTraceInFastThrow -XX:NativeMemoryTracking=summary -XX:+DebugNonSafepoints "
    "-XX:StartFlightRecording=disk=true,maxsize=1g -Xshare:auto -verbose:gc -ea -da:org.vendor... "
    "-Xlog:gc*,safepoint:file=/var/log/gc.log:time,uptime:filecount=5,filesize=20m "
    "-Dfile.encoding=UTF-8 -Djava.home=/opt/java -Ddb.password=hunter2 "
    "-javaagent:/opt/agent.jar=port=9404 -agentlib:jdwp=transport=dt_socket,server=y "
    "--add-opens=java.base/java.lang=ALL-UNNAMED --enable-preview -XX:SoftMaxHeapSize=5g";
constexpr const char* kProductionOptions =
    "--preset jdk25 --heap 6g --region-size 2m --evac-waste 1.5 --gc-threads 3 "
    "--parallel-gc-threads 6";

Arguments words_of(const std::string& line) { return split(line, ' '); }

struct Parsed {
  Invocation invocation;
  std::string notes;
};

Parsed parse(Arguments words, const std::string& command = "run") {
  words.insert(words.begin(), command);
  Parsed parsed;
  ::testing::internal::CaptureStderr();
  const std::string refusal = refusal_of([&] {
    parsed.invocation = parse_command_line(words);
    if (command != "run") return;
    const Config config(parsed.invocation.choices);
    account_for_flags({&config, 1});
  });
  parsed.notes = ::testing::internal::GetCapturedStderr();
  if (refusal != "(accepted)") throw UsageError(refusal);
  return parsed;
}

std::string refusal_of_words(const Arguments& words) {
  return refusal_of([&] { parse(words); });
}

void expect_same(const Arguments& pasted, const std::string& options) {
  const auto settings_of = [](const Arguments& words) {
    return Config(parse(words).invocation.scenario().choices).recorded();
  };
  EXPECT_EQ(settings_of(pasted), settings_of(words_of(options))) << shell_line(pasted);
}

std::vector<Arm> arms_in(const std::string& line) {
  return arms_of(parse(words_of(line), "compare").invocation.scenario().choices);
}

void expect_same_arms(const std::vector<Arm>& arms, const std::vector<Arm>& expected) {
  ASSERT_EQ(arms.size(), expected.size());
  for (std::size_t i = 0; i < arms.size(); ++i)
    EXPECT_EQ(arms[i].config.recorded(), expected[i].config.recorded()) << arms[i].label;
}

TEST(ProductionLine, ReadsTheSameAsWordsAsAQuotedLineAndAsAFile) {
  ASSERT_EQ(words_of(kProduction).size(), 46);
  const testing::TempFolder folder;
  const std::string whole =
      fmt::format("/usr/bin/java {} -cp lib/*:app.jar com.shop.Main", kProduction);
  for (const Arguments& words :
       {words_of(kProduction), words_of(whole), Arguments{kProduction},
        Arguments{whole + " --port 80"},
        Arguments{"@" + folder.write("app.args", replaced(kProduction, " ", "\n"))}}) {
    expect_same(words, kProductionOptions);
    const std::string note = parse(words).notes;
    EXPECT_THAT(note, AllOf(HasSubstr("passed over -Xms6g"), HasSubstr("SoftMaxHeapSize")));
    EXPECT_EQ(std::ranges::count(note, '\n'), 1) << note;
    EXPECT_LT(note.size(), 360) << note;
  }
}

TEST(PastedFlags, TheLastOneWins) {
  for (const auto& [flags, options] :
       Cases{{"-Xmx64g -XX:MaxHeapSize=1g -mx64m", "--heap 64m"},
             {"-XX:+UseG1GC -XX:-UseG1GC -XX:-UseShenandoahGC -XX:+UseShenandoahGC",
              "--preset jdk25 --mode single"},
             {"-XX:+UseEpsilonGC -XX:-UseEpsilonGC", "--seed 1"},
             {"-XX:+AlwaysTenure -XX:-AlwaysTenure", "--seed 1"},
             {"-XX:+ShenandoahOOMDuringEvacALot -XX:-ShenandoahOOMDuringEvacALot", "--seed 1"},
             {"-XX:ShenandoahGCMode=passive -XX:ShenandoahGCMode=satb", "--mode single"},
             {"-Xmx64m -XX:MaxNewSize=32m -Xmn16m", "--heap 64m --young 25"}}) {
    expect_same(words_of(flags), options);
  }
}

// The sizes and counts are those that JDK 25 arrives at.
TEST(PastedFlags, SizeTheHeapAndTheWorkersAsAJvmDoes) {
  for (const auto& [flags, options] :
       Cases{{"-XX:MaxRAM=1g -XX:MaxRAMPercentage=75", "--heap 768m"},
             {"-XX:MaxRAM=1g", "--heap 256m"},
             {"-XX:MaxRAM=1g -XX:MaxRAMPercentage=5", "--heap 125m"},
             {"-XX:MaxRAM=200m -XX:MaxRAMPercentage=75", "--heap 100m"},
             {"-XX:MaxRAM=1g -Xms600m -XX:MaxRAMPercentage=25", "--heap 600m"},
             {"-Xmx64m -XX:MaxRAMPercentage=50", "--heap 64m"},
             {"-Xmx0x4000000 -XX:ShenandoahGuaranteedGCInterval=1k",
              "--heap 64m --guaranteed-interval 1024ms"},
             {"-Xmn64m -XX:NewRatio=1 -XX:MaxRAM=1g", "--heap 256m --young 25"},
             {"-Xmx256m -XX:MaxNewSize=64m -XX:NewSize=32m", "--heap 256m --young 25"},
             {"-XX:ActiveProcessorCount=10", "--cores 10 --gc-threads 2 --parallel-gc-threads 5"},
             {"-XX:ActiveProcessorCount=4 -XX:ConcGCThreads=3",
              "--cores 4 --gc-threads 3 --parallel-gc-threads 3"},
             {"-XX:ActiveProcessorCount=16 -XX:ParallelGCThreads=2",
              "--cores 16 --gc-threads 2 --parallel-gc-threads 2"},
             {"-XX:ActiveProcessorCount=-1", "--seed 1"}}) {
    expect_same(words_of(flags), options);
  }
}

TEST(PastedFlags, SizeATwinsHeapByTheSameRule) {
  for (const auto& [flags, heap] : {std::pair("-XX:MaxRAM=1g -XX:MaxRAMPercentage=5", 125_MiB),
                                    std::pair("-XX:MaxRAM=200m -XX:MaxRAMPercentage=75", 100_MiB),
                                    std::pair("-XX:MaxRAM=1g", 256_MiB)}) {
    const Config config(parse({"--java", "java", flags}).invocation.choices);
    EXPECT_EQ(config->heap, heap) << flags;
  }
}

TEST(PastedFlags, AShareOfMemoryIsOfThisMachines) {
  const double percent = 100 * (512_MiB / host_memory());
  const Config config(parse({fmt::format("-XX:MaxRAMPercentage={}", percent)}).invocation.choices);
  EXPECT_NEAR(config->heap / 1_MiB, 512, 1);
}

TEST(PastedFlags, AllThatIsRefusedIsListedAtOnce) {
  const Arguments faults = {"-XX:+UseZGC",
                            "-XX:ShenandoahEvacWast=2",
                            "-Xmxlots",
                            "-XX:UseNUMA",
                            "-XX:ShenandoahPacingIdleSlack=3",
                            "--simulat",
                            "-q",
                            "-dNumProduct=5",
                            "-dBuyTreshold=1",
                            "--threads"};
  const std::string message = refusal_of_words(faults);
  EXPECT_THAT(message, HasSubstr("10 arguments are refused"));
  for (const std::string& fault : faults) EXPECT_THAT(message, HasSubstr(fault));
}

TEST(PastedFlags, AnotherCollectorIsRefused) {
  for (const char* flag : {"-XX:+UseG1GC", "-XX:+UseParallelGC", "-XX:+UseSerialGC",
                           "-XX:+UseConcMarkSweepGC", "-XX:-UseShenandoahGC"}) {
    EXPECT_THAT(refusal_of_words({flag}),
                HasSubstr(std::string(flag) + " chooses another collector"));
  }
}

TEST(PastedFlags, AMisspeltShenandoahFlagIsAnErrorWhereverTheSlipIs) {
  for (const auto& [flag, meant] :
       Cases{{"-XX:ShenadoahEvacWaste=2", "ShenandoahEvacWaste"},
             {"-XX:shenandoahevacwaste=2", "ShenandoahEvacWaste"},
             {"-XX:EvacWaste=2", "ShenandoahEvacWaste"},
             {"-XX:+UseShenandoaGC", "UseShenandoahGC"},
             {"-XX:ShenandoahUncommitDely=1", "ShenandoahUncommitDelay"}}) {
    EXPECT_THAT(refusal_of_words({"-XX:+IgnoreUnrecognizedVMOptions", flag}),
                HasSubstr("did you mean '" + meant + "'"));
  }
}

TEST(PastedFlags, TheNoteShowsNoValueOfAPropertyOrAnAgent) {
  EXPECT_EQ(parse({"-Ddb.password=hunter2", "-javaagent:a.jar=key=hunter2"}).notes,
            "evaclab: passed over -Ddb.password -javaagent:a.jar\n");
}

TEST(PastedFlags, LeaveScenariosAndTheValuesOfOptionsAlone) {
  const Invocation invocation =
      parse({"-cp", "app.jar", "evac-waste", "--json", "@out -Xmx1g", "-jar", "app.jar"})
          .invocation;
  EXPECT_EQ(invocation.operands, Arguments{"evac-waste"});
  EXPECT_EQ(invocation.choices.last(&Settings::json).text, "@out -Xmx1g");
  EXPECT_EQ(parse({"@run.json"}, "report").invocation.operands, Arguments{"@run.json"});
  EXPECT_EQ(refusal_of_words({"--json", "-Dkey=value"}), "--json needs a value");
}

TEST(QuotedLines, AreToldFromFlagsWithSpaces) {
  expect_same({"-XX:OnOutOfMemoryError=kill -9 %p", "-Dname=it's mine", "-Xmx64m"}, "--heap 64m");
  expect_same({"-Dcolor=#fff -XX:OnError='kill -9 %p' \\\n  \"-Xmx64m\" "}, "--heap 64m");
  expect_same({" -Xmx64m"}, "--heap 64m");
  EXPECT_THAT(refusal_of_words({"-Xmx64m -Da='b"}), HasSubstr("unmatched '"));
  EXPECT_THAT(refusal_of_words({"-Xmx64m $MORE --simulate"}),
              AllOf(HasSubstr("'$MORE' is not"), HasSubstr("'--simulate' is not")));
}

TEST(QuotedLines, EndTheirFlagsAtTheProgram) {
  const std::string line = "java -Xmx64m -jar app.jar -Xmx1g -debug";
  expect_same({line, "-XX:ConcGCThreads=3"}, "--heap 64m --gc-threads 3");
  EXPECT_EQ(parse({line}).notes,
            "evaclab: app.jar is not run, and -Xmx1g after it is its argument\n");
  expect_same({"java -Xmx64m -jar extremem.jar -dNumProducts=50"}, "--heap 64m -dNumProducts=50");
}

TEST(Argfiles, AreReadAsPeopleSaveThem) {
  const testing::TempFolder folder;
  const std::string inner = folder.write("inner", "-XX:ConcGCThreads=3");
  const std::string settings = folder.write("settings", "ConcGCThreads=3\nMaxHeapSize=1g\n");
  for (const std::string& text : Arguments{
           "\xEF\xBB\xBF-Xmx64m\r\n-XX:ConcGCThreads=3\r\n",
           "# The heap's size\n-Xmx64m # was -Xmx1g\n\n\t-XX:ConcGCThreads=3\n#-XX:+UseG1GC",
           "\"-Xmx64m\" -XX:OnError='kill -9 %p' -Dtag=\"#1\" -XX:ConcGCThreads=\"3\"",
           "-cp \"a.jar:\\\n   b c.jar\"\n--add-opens a/b=c\n-Xmx64m -XX:ConcGCThreads=3 Main x",
           "java -Xmx64m \\\n  -XX:ConcGCThreads=3 \\\n  -jar app.jar\n",
           "-Xmx64m -XX:ConcGCThreads=1 -XX:VMOptionsFile=" + inner,
           "-Xmx64m -XX:Flags=" + settings}) {
    SCOPED_TRACE(text);
    expect_same({"-Xmx2g", "@" + folder.write("my flags", text)}, "--heap 64m --gc-threads 3");
  }
}

TEST(Argfiles, ThatCannotBeUsedAreNamed) {
  const testing::TempFolder folder;
  const std::string path = folder / "flags";
  EXPECT_THAT(refusal_of_words({"@" + path}), HasSubstr(path));
  for (const auto& [text, complaint] : Cases{{"@" + path, "does not open"},
                                             {"-XX:VMOptionsFile=" + path, "does not open"},
                                             {std::string("\xFF\xFE-\0X\0", 6), "save it as UTF-8"},
                                             {"JAVA_OPTS=-Xmx1g", "is not an option of java"}}) {
    EXPECT_THAT(refusal_of_words({"@" + folder.write("flags", text)}),
                AllOf(HasSubstr(path), HasSubstr(complaint)));
  }
  EXPECT_THAT(refusal_of_words({"@" + folder.write("flags", "-Xmx1g"), "--json", path}),
              HasSubstr("would overwrite"));
}

const Cases kVaried = {
    {"--vary ShenandoahEvacWaste=1.2,2.0", "--vary evac-waste=1.2,2.0"},
    {"-XX:ShenandoahGenerationalEvacWaste=3 --vary ShenandoahEvacWaste=1.2,2.0",
     "--vary evac-waste=1.2,2.0"},
    {"-XX:ShenandoahEvacWaste=3 --vary evac-waste=1.2,2.0", "--vary evac-waste=1.2,2.0"},
    {"-XX:ShenandoahGCMode=passive --vary ShenandoahGCMode=satb,generational",
     "--vary mode=single,generational"},
    {"--vary ShenandoahPacing=true,off --vary NewRatio=1,3",
     "--vary pacing=sleep,none --vary young=50,25"},
    {"--vary Xmx=64m,128m", "--vary heap=64m,128m"},
    {"--vary MaxRAM:MaxRAMPercentage=1g:25,1g:50", "--vary heap=256m,512m"},
    {"--simulate -XX:ActiveProcessorCount=2 --vary ActiveProcessorCount=4,8",
     "--simulate --vary cores:gc-threads:parallel-gc-threads=4:1:2,8:2:4"},
    {"--vary ShenandoahGenerationalAdaptiveTenuring:InitialTenuringThreshold=off:2,off:5",
     "--vary min-tenuring-age:max-tenuring-age=2:2,5:5"}};

TEST(VariedFlags, MakeTheArmsOfTheirOptions) {
  for (const auto& [flags, options] : kVaried) expect_same_arms(arms_in(flags), arms_in(options));
  EXPECT_EQ(arms_in(kVaried[0].first)[1].label, "ShenandoahEvacWaste=2.0");
  EXPECT_TRUE(bears_on_evacuation("ShenandoahEvacWaste"));
}

TEST(VariedFlags, MakeTheSameArmsInJobs) {
  for (const auto& [flags, options] : kVaried) {
    const std::string line = flags + " --emit-jobs";
    const std::string job =
        job_lines(parse(words_of(line), "compare").invocation.choices, arms_in(line), 1);
    expect_same_arms(arms_in(job.substr(job.rfind(" compare ") + 9)), arms_in(options));
  }
}

TEST(VariedFlags, ThatWouldChangeNothingAreRefused) {
  for (const auto& [line, complaint] :
       Cases{{"--vary ShenandoahEvacWast=1.2,2", "did you mean 'ShenandoahEvacWaste'"},
             {"--vary MaxGCPauseMillis=10,50", "no counterpart"},
             {"--vary ShenandoahUncommit=on,off", "no counterpart"},
             {"--vary UseG1GC=on,off", "another collector"},
             {"--vary ShenandoahEvacWaste=1.2,2 --evac-waste 3", "--evac-waste decides"},
             {"--vary ShenandoahEvacWaste=1.2,2 --vary evac-waste=3,4", "--evac-waste decides"},
             {"--vary InitialTenuringThreshold=2,5", "AdaptiveTenuring decides"},
             {"--vary MaxRAMPercentage=2,5 -Xmx1g", "-Xmx1g decides"},
             {"--vary ShenandoahOldEvacWaste=2,3 --mode single", "no effect with --mode single"}}) {
    EXPECT_THAT(refusal_of([&] { arms_in(line); }), HasSubstr(complaint));
  }
}

}  // namespace
}  // namespace evaclab
