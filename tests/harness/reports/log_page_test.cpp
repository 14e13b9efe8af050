#include <gmock/gmock.h>

#include "tests/harness/engines/gc_log/logs.hpp"
#include "tests/harness/reports/browser.hpp"

namespace evaclab::testing {
namespace {

OpenedPage page_of_log(const std::string& text) {
  const TempFolder folder;
  return open_page(evaclab("report --html - " + folder.write("gc.log", text)).out);
}

TEST(LogPage, DrawsWhatTheLogHasAndKeepsItsWordsText) {
  const OpenedPage page =
      page_of_log("[0.001s][info][gc,init] Version: </script><b>1\n" +
                  each_line(fixture_text("humongous"), [](const std::string& line) {
                    return line.find("Version:") == std::string::npos ? line + "\n" : "";
                  }));
  EXPECT_THAT(page.charts,
              ::testing::IsSupersetOf({"Heap occupancy over time", "Allocation rate over time",
                                       "Pauses, stalls and pacing over time",
                                       "Copies in each cycle", "Promotion in each cycle",
                                       "Age census with the tenuring threshold"}));
  EXPECT_THAT(page.text, ::testing::HasSubstr("</script><b>1"));
  EXPECT_THAT(page.text, ::testing::HasSubstr("humongous-allocation of 14 MiB"));
}

TEST(LogPage, NamesWhatTheLogLacksAndDrawsNoZeroForIt) {
  const OpenedPage page = page_of_log(plain_gc_lines(fixture_text("generational")));
  EXPECT_THAT(page.charts, ::testing::Not(::testing::Contains("Promotion in each cycle")));
  EXPECT_THAT(page.text, ::testing::HasSubstr("-Xlog:gc+ergo"));
  EXPECT_THAT(page.text, ::testing::Not(::testing::HasSubstr("summed over threads")));
  EXPECT_THAT(page_of_log("GC(1) Pause Full 20M->2M(64M) 1.000ms\n").text,
              ::testing::HasSubstr("uptime"));
}

}  // namespace
}  // namespace evaclab::testing
