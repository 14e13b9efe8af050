#include "harness/option_groups/groups.hpp"
#include "harness/options/overwriting.hpp"

namespace evaclab {
namespace {

Option report_file(std::string name, std::string help,
                   std::vector<Command> commands = {Command::Run}) {
  return {.name = std::move(name),
          .placeholder = "FILE",
          .help = std::move(help),
          .role = Role::Output,
          .commands = std::move(commands)};
}

}  // namespace

std::vector<OptionGroup> report_option_groups() {
  return {{.title = "Output",
           .options =
               {
                   report_file("html", "Write a page of charts, as one file that works offline.",
                               {Command::Run, Command::Compare, Command::Search, Command::Soak,
                                Command::Report}),
                   report_file("gc-log", "Write a GC log in the JDK's format, for GCViewer."),
                   report_file("trace", "Write cycles, pauses, workers and stalls for Perfetto."),
                   report_file("hlog", "Write request latency and pauses as an HdrHistogram log."),
                   report_file("region-log", "Write region samples for shenandoah-visualizer."),
               },
           .validate = protect_inputs_of_run}};
}

}  // namespace evaclab
