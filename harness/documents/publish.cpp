#include "harness/documents/publish.hpp"

#include <memory>
#include <nlohmann/json.hpp>

#include "harness/documents/saved.hpp"
#include "harness/documents/tables.hpp"
#include "harness/html/page.hpp"
#include "harness/run/interruption.hpp"
#include "harness/run/listener.hpp"
#include "harness/text/files.hpp"
#include "harness/text/strings.hpp"

namespace evaclab {
namespace {

void write_cycles(WholeFile& file, const std::string& source) {
  const char* separator = "";
  file.write("\"cycles\":[");
  load_document(source, [&](const Json& cycle) {
    file.write(std::exchange(separator, ",") + to_text(cycle));
  });
  file.write("]");
}

void write_value(WholeFile& file, const Json& value) {
  if (!value.is_structured()) return file.write(to_text(value));
  const char* separator = "";
  file.write(value.is_array() ? "[" : "{");
  for (auto item = value.begin(); item != value.end(); ++item) {
    file.write(std::exchange(separator, ","));
    if (value.is_object() && item.key() == kSourceKey) {
      write_cycles(file, *item);
      continue;
    }
    if (value.is_object()) file.write(to_text(item.key()) + ":");
    write_value(file, *item);
  }
  file.write(value.is_array() ? "]" : "}");
}

void write_tables(const std::vector<Json>& documents, const Config& config) {
  if (const auto path = config.find<std::string>("csv")) {
    write_whole_file(*path, csv_text(documents));
  }
  if (const auto path = config.find<std::string>("junit")) {
    write_whole_file(*path, junit_text(documents));
  }
}

class TableListener : public RunListener {
 public:
  explicit TableListener(Config config) : config_(std::move(config)) {}
  void on_result(Json& result) override { write_tables({result}, config_); }

 private:
  Config config_;
};

}  // namespace

RunListeners table_listeners(const Config& config) {
  RunListeners listeners;
  if (config.value("csv") || config.value("junit")) {
    listeners.push_back(std::make_unique<TableListener>(config));
  }
  return listeners;
}

void write_document(const std::string& path, const Json& document) {
  WholeFile file(path);
  write_value(file, document);
  file.write("\n");
  file.commit();
}

void publish(const std::vector<Json>& documents, const std::string& text, const Config& config) {
  if (!writes_to_stdout(config)) write_whole_file("-", text);
  write_tables(documents, config);
  if (const auto path = config.find<std::string>("json")) write_document(*path, documents.front());
  if (const auto path = config.find<std::string>("html")) {
    write_whole_file(*path, html_page(documents.front()));
  }
}

ExitStatus status_of(const Json& document) {
  if (const std::optional<ExitStatus> signalled = interruption()) return *signalled;
  const bool regression = document.value("regression", false);
  return exit_status(worse_of(saved_outcome(document), regression ? Outcome::Limit : Outcome::Ok));
}

std::string opening_text(const Json& document) {
  std::string text;
  for (const std::string& paragraph : split(document.at("verdict").get<std::string>(), '\n')) {
    text += wrapped(paragraph, 0) + "\n";
  }
  for (const Json& note : document.at("notes")) {
    text += "Note: " + wrapped(note.get<std::string>(), 6) + "\n";
  }
  return text;
}

}  // namespace evaclab
