#include "tests/harness/reports/browser.hpp"

#include <gmock/gmock.h>
#include <unistd.h>

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "harness/support/files.hpp"
#include "harness/support/strings.hpp"
#include "tests/support/program.hpp"

namespace evaclab::testing {
namespace {

Finished chromium(const TempFolder& folder, const std::string& page) {
  return shell(std::string("chromium ") + (geteuid() == 0 ? "--no-sandbox " : "") +
                   "--headless --disable-gpu --disable-quic --no-first-run --disable-sync "
                   "--disable-background-networking --disable-component-update "
                   "--host-resolver-rules='MAP * ~NOTFOUND' --enable-logging=stderr "
                   "--user-data-dir=profile --window-size=1280,800 --dump-dom " +
                   page,
               folder.path());
}

Json probe_findings(const Finished& browser) {
  constexpr std::string_view kOpening = R"(<script type="found">)";
  const std::size_t start = browser.out.find(kOpening);
  if (start == std::string::npos) throw std::runtime_error("the page failed:\n" + browser.err);
  const std::string rest = browser.out.substr(start + kOpening.size());
  return Json::parse(rest.substr(0, rest.find("</script>")));
}

}  // namespace

OpenedPage open_page(const std::string& html) {
  using ::testing::HasSubstr;
  using ::testing::Not;

  const TempFolder folder;
  folder.write(
      "page.html",
      html + "<script>" + read_file(source_path("tests/harness/reports/probe.js")) + "</script>");
  const Finished browser = chromium(folder, "page.html");
  // The page's content policy turns any attempt at a request into a console message.
  EXPECT_THAT(html, HasSubstr("default-src 'none'"));
  for (const std::string& line : split(browser.err, '\n'))
    EXPECT_THAT(line, Not(HasSubstr("CONSOLE")));

  const Json found = probe_findings(browser);
  EXPECT_EQ(found["requests"], 0);
  EXPECT_EQ(found["bold-elements"], 0);
  EXPECT_EQ(found["scrolls-sideways"], false);
  OpenedPage page{.text = found["text"],
                  .tooltips = found["tooltips"],
                  .slider_redraws = found.value("slider-redraws", false),
                  .zoomed_from = found["zoomed-from"]};
  for (const char* accident : {"NaN", "undefined", "[object"}) {
    EXPECT_THAT(page.text + page.tooltips, Not(HasSubstr(accident)));
  }
  for (const auto& [label, pixels] : found["charts"].items()) {
    if (pixels > 0) page.charts.push_back(label);
  }
  return page;
}

}  // namespace evaclab::testing
