#include "harness/config/jvm/launcher_line.hpp"

#include "harness/support/errors.hpp"
#include "tests/harness/engines/jvm/jdks.hpp"

namespace evaclab::testing {
namespace {

using java::LauncherLine;

TEST(LauncherLine, IsCutBeforeTheProgram) {
  const std::vector<std::pair<Arguments, std::string>> lines = {
      {{"-cp", "lib", "-Xmx1g", "Main", "-Xmx2g", "@not-a-file"}, "Main"},
      {{"--add-opens", "a/b=c", "-Xmx1g", "-jar", "app.jar", "x"}, "app.jar"},
      {{"-p", "mods", "-Xmx1g", "-m", "app/Main", "-jar"}, "app/Main"},
      {{"--source", "17", "-Xmx1g", "Script.java"}, "Script.java"},
      {{"-p", "mods", "-Xmx1g", "--module=app"}, "app"}};
  for (const auto& [words, name] : lines) {
    const LauncherLine line = LauncherLine::of(words);
    EXPECT_EQ(line.options, Arguments(words.begin(), words.begin() + 3));
    EXPECT_EQ(line.program, Arguments(words.begin() + 3, words.end()));
    EXPECT_EQ(line.program_name(), name);
  }
  EXPECT_THROW(LauncherLine::of({"-cp", "lib", "-version"}), UsageError);
}

TEST(LauncherLine, OpensAnArgfileOnlyIfItNamesTheProgram) {
  const TempFolder folder;
  const std::string options = "@" + folder.write("options", "-Xmx1g # -Xmx3g\n-cp");
  const std::string rest = "@" + folder.write("rest", "'a b' \"-Dx=\\\n  y\" Main first");
  const LauncherLine line = LauncherLine::of({options, rest, "second"});
  EXPECT_THAT(line.options, ElementsAre(options, "a b", "-Dx=y"));
  EXPECT_THAT(line.program, ElementsAre("Main", "first", "second"));
  const std::vector<JvmFlag> flags = java::flags_among(line.options);
  EXPECT_EQ(java::size_in(java::last_flag(flags, "MaxHeapSize")), 1_GiB);
}

}  // namespace
}  // namespace evaclab::testing
