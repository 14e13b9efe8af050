#include "harness/config/binding.hpp"
#include "harness/config/config.hpp"

namespace evaclab {

Options output_options() {
  using enum Command;
  const auto file = [](auto field, const char* name, const std::vector<Command>& commands,
                       const char* help) {
    return bound(field, {.name = name, .placeholder = "FILE", .help = help, .commands = commands});
  };
  const std::vector all = {Run, Compare, Search, Soak, Report};
  return in_group(
      "Output",
      {
          file(&Settings::json, "json", all,
               "Write the result as JSON. With `-` it goes to stdout, and nothing else does."),
          file(&Settings::csv, "csv", all, "A row for each run, with every metric."),
          file(&Settings::junit, "junit", {Run, Compare, Soak, Report},
               "JUnit XML with a test case for each run."),
          file(&Settings::html, "html", all,
               "Write a page of charts, as one file that works offline."),
          file(&Settings::gc_log, "gc-log", {Run},
               "Write a GC log in the JDK's format, for GCViewer."),
          file(&Settings::trace, "trace", {Run, Report},
               "Write cycles, pauses, workers and stalls for Perfetto."),
          bound(&Settings::hlog,
                {.name = "hlog",
                 .placeholder = "FILE",
                 .help = "Write request latency and pauses as an HdrHistogram log.",
                 .commands = {Run},
                 .idle =
                     [](const Config& config) {
                       return config->scale > 1 ? "with --scale, which latency does not survive"
                                                : "";
                     }}),
          file(&Settings::region_log, "region-log", {Run},
               "Write region samples for shenandoah-visualizer."),
      });
}

}  // namespace evaclab
