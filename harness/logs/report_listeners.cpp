#include "harness/html/page.hpp"
#include "harness/logs/logs.hpp"
#include "harness/options/config.hpp"
#include "harness/text/files.hpp"
#include "harness/timeline/timeline.hpp"

namespace evaclab {
namespace {

class PageWriter final : public RunListener {
 public:
  explicit PageWriter(std::string path) : path_(std::move(path)) {}

  void on_result(Json& result) override { write_whole_file(path_, html_page(result)); }

 private:
  std::string path_;
};

}  // namespace

RunListeners report_listeners(const Config& config) {
  const LogContext context{config.get<Mode>("mode"), config.get<bool>("simulate"),
                           config.command()};
  RunListeners listeners;
  for (const auto& [option, open] :
       {std::pair{"gc-log", &gc_log}, std::pair{"trace", &trace_log},
        std::pair{"hlog", &histogram_log}, std::pair{"region-log", &region_log}}) {
    if (const auto path = config.find<std::string>(option)) {
      listeners.push_back(open(*path, context));
    }
  }
  // A saved result keeps the timeline, so that `report` can draw the same page later.
  const auto page = config.find<std::string>("html");
  if (page || config.given("json")) listeners.push_back(timeline_recorder(context.mode));
  if (page) listeners.push_back(std::make_unique<PageWriter>(*page));
  return listeners;
}

}  // namespace evaclab
