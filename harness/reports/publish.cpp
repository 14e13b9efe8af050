#include "harness/reports/publish.hpp"

#include <unistd.h>

#include "harness/model/json/documents.hpp"
#include "harness/reports/html/page.hpp"
#include "harness/reports/logs/logs.hpp"
#include "harness/reports/tables/runs.hpp"
#include "harness/reports/text/text.hpp"
#include "harness/support/files.hpp"

namespace evaclab {

bool publish(std::span<const Document> documents, const Outputs& outputs, bool with_text) {
  std::vector<std::string> texts;
  for (const Document& document : documents)
    texts.push_back(std::visit([](const auto& kind) { return text_of(kind); }, document));
  bool all_written = !with_text || try_output([&] { write_whole_file("-", joined(texts, "\n")); });
  const auto output = [&](const std::optional<std::string>& path,
                          const std::function<void()>& write) {
    if (path && !try_output(write)) all_written = false;
  };
  output(outputs.csv, [&] { write_whole_file(*outputs.csv, csv_text(documents)); });
  output(outputs.junit, [&] { write_whole_file(*outputs.junit, junit_text(documents)); });
  output(outputs.json, [&] { write_document(*outputs.json, documents.front()); });
  output(outputs.html, [&] { write_whole_file(*outputs.html, html_page(documents.front())); });
  return all_written;
}

RunListeners live_outputs(const Settings& settings, const std::string& command) {
  const LogContext context{settings.mode, settings.simulate, command};
  RunListeners listeners;
  if (isatty(STDERR_FILENO) != 0) listeners.push_back(status_line());
  // A JVM writes its own.
  if (settings.gc_log && !settings.java) listeners.push_back(gc_log(*settings.gc_log, context));
  if (settings.trace) listeners.push_back(trace_log(*settings.trace, context));
  if (settings.hlog) listeners.push_back(histogram_log(*settings.hlog, context));
  if (settings.region_log) listeners.push_back(region_log(*settings.region_log));
  if (settings.json) listeners.push_back(result_writer(*settings.json));
  return listeners;
}

}  // namespace evaclab
