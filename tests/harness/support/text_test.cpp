#include <filesystem>

#include "harness/support/files.hpp"
#include "harness/support/strings.hpp"
#include "harness/support/values.hpp"
#include "tests/harness/refusals.hpp"
#include "tests/support/program.hpp"

namespace evaclab {
namespace {

using namespace std::chrono_literals;

template <class T>
T parsed(std::string_view text) {
  return std::get<T>(Domain{T()}.parse(text));
}

TEST(Values, SizesAreBinaryInEverySpelling) {
  for (const char* text :
       {"1536m", "1.5g", "1.5G", "1.5GiB", "1.5 GB", " 1572864k ", "1610612736"}) {
    EXPECT_EQ(parsed<Bytes>(text), 1536_MiB) << text;
  }
}

TEST(Values, TimesNeedAUnitUnlessZero) {
  for (const char* text : {"90s", "1.5m", "1.5 min", "90000MS", "9e7us", "90000000µs", "0.025h"}) {
    EXPECT_EQ(parsed<Duration>(text), 90s) << text;
  }
  EXPECT_EQ(parsed<Duration>("0"), 0s);
  EXPECT_THROW(parsed<Duration>("90"), UsageError);
}

TEST(Values, NothingDoubtfulIsGuessed) {
  for (const Value& type :
       {Value(std::uint64_t()), Value(0.0), Value(Bytes()), Value(Duration())}) {
    for (const char* text :
         {"", "1,5", "1,000", "1 000", "nan", "inf", "0x10", "1e9999", "5%", "g"}) {
      EXPECT_THROW(Domain{type}.parse(text), UsageError) << text << " as " << type.index();
    }
  }
  for (const char* text : {"-1", "1.5", "18446744073709551616"}) {
    EXPECT_THROW(parsed<std::uint64_t>(text), UsageError) << text;
  }
  EXPECT_THROW(parsed<Bytes>("99999999999t"), UsageError);
  EXPECT_THROW(parsed<Duration>("-1s"), UsageError);
}

TEST(Values, SpellingIsExact) {
  for (const Value& value :
       {Value(true), Value(~std::uint64_t()), Value(100.0 / 3), Value(1e-7), Value(Bytes()),
        Value(3_GiB + Bytes(1)), Value(48_MiB), Value(Duration(1h + 1ns)), Value(Duration(48h))}) {
    EXPECT_TRUE(Domain{value}.parse(spell(value)) == value) << spell(value);
  }
  EXPECT_EQ(spell(1536_MiB), "1536m");
  EXPECT_EQ(spell(Duration(120s)), "2m");
}

TEST(Values, RoundingNeverShowsAnExponentOrAWholeUnit) {
  EXPECT_EQ(format_number(999.7), "1,000");
  EXPECT_EQ(format_number(-1234567), "-1,234,567");
  EXPECT_EQ(format_seconds(0.0009998), "1 ms");
  EXPECT_EQ(format_seconds(0.00031), "310 us");
  EXPECT_EQ(format_bytes(1023.9 * 1024), "1 MiB");
}

TEST(Strings, AShellGetsTheSameWordsBack) {
  const std::vector<std::string> words = {"a<b", "it's", "", "two words", "$HOME", "*", "é\n~"};
  EXPECT_EQ(testing::shell("printf '%s|' " + shell_line(words)).out, joined(words, "|") + "|");
}

TEST(Strings, ColumnsCountCharactersNotBytes) {
  EXPECT_EQ(columns({{"été", "1"}, {"hiver", "100"}}, "lr"), "été      1\nhiver  100\n");
}

TEST(WholeFile, ChangesNothingUntilCommitted) {
  const testing::TempFolder folder;
  const std::string path = folder.write("result", "old");
  WholeFile(path).write("abandoned");
  EXPECT_EQ(testing::shell("ls -A; cat result", folder.path()).out, "result\nold");
  write_whole_file(path, "new");
  EXPECT_EQ(testing::shell("ls -A; cat result", folder.path()).out, "result\nnew");
}

TEST(WholeFile, KeepsThePermissions) {
  const testing::TempFolder folder;
  const std::string path = folder.write("private", "old");
  std::filesystem::permissions(path, std::filesystem::perms::owner_all);
  write_whole_file(path, "new");
  EXPECT_EQ(std::filesystem::status(path).permissions(), std::filesystem::perms::owner_all);
}

TEST(WholeFile, WritesThroughLinksAndToDevices) {
  const testing::TempFolder folder;
  std::filesystem::create_symlink(folder.write("target", "old"), folder / "link");
  write_whole_file(folder / "link", "new");
  EXPECT_EQ(folder.read("target"), "new");
  EXPECT_THAT(refusal_of([] { write_whole_file("/dev/full", "x"); }), HasSubstr("No space left"));
}

}  // namespace
}  // namespace evaclab
