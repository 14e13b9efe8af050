#include "harness/documents/publish.hpp"

#include <array>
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

struct Table {
  const char* option;
  std::string (*text_of)(const std::vector<Json>& documents);
};
constexpr std::array kTables = {Table{"csv", csv_text}, Table{"junit", junit_text}};

class TableListener : public RunListener {
 public:
  TableListener(Table table, std::string path) : table_(table), path_(std::move(path)) {}
  void on_result(Json& result) override { write_whole_file(path_, table_.text_of({result})); }

 private:
  Table table_;
  std::string path_;
};

}  // namespace

RunListeners table_listeners(const Config& config) {
  RunListeners listeners;
  for (const Table& table : kTables) {
    if (const auto path = config.find<std::string>(table.option)) {
      listeners.push_back(std::make_unique<TableListener>(table, *path));
    }
  }
  return listeners;
}

void write_document(const std::string& path, const Json& document) {
  WholeFile file(path);
  write_value(file, document);
  file.write("\n");
  file.commit();
}

bool try_output(const std::function<void()>& write) {
  try {
    write();
    return true;
  } catch (const UsageError& error) {
    warn(error.what());
    return false;
  }
}

bool publish(const std::vector<Json>& documents, const std::string& text, const Config& config) {
  bool all_written = writes_to_stdout(config) || try_output([&] { write_whole_file("-", text); });
  const auto output = [&](const char* option, const auto& write) {
    const std::optional<std::string> path = config.find<std::string>(option);
    if (path && !try_output([&] { write(*path); })) all_written = false;
  };
  for (const Table& table : kTables) {
    output(table.option, [&](auto& path) { write_whole_file(path, table.text_of(documents)); });
  }
  output("json", [&](auto& path) { write_document(path, documents.front()); });
  output("html", [&](auto& path) { write_whole_file(path, html_page(documents.front())); });
  return all_written;
}

ExitStatus status_after_output(ExitStatus status, bool all_written) {
  return status == ExitStatus::Passed && !all_written ? ExitStatus::BadUsage : status;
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
