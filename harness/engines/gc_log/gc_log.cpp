#include "harness/engines/gc_log/gc_log.hpp"

#include "harness/engines/gc_log/analysis.hpp"
#include "harness/engines/gc_log/log_reader.hpp"
#include "harness/engines/gc_log/rotation.hpp"
#include "harness/support/host.hpp"

namespace evaclab {

RunResult result_from_gc_log(const std::vector<std::string>& paths, const LogWindow& window,
                             const RunListeners& listeners, bool with_timeline) {
  jvm_log::Analysis analysis(window, with_timeline, listeners);
  jvm_log::LogReader reader(analysis.findings(), analysis);
  for (const std::string& path : jvm_log::in_order_written(paths)) reader.read_file(path);
  RunResult result = analysis.result(reader.finish());
  result.version = program_version();
  return result;
}

}  // namespace evaclab
