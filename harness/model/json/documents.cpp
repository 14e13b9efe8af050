#include "harness/model/json/documents.hpp"

#include <fmt/core.h>

#include <cstring>
#include <fstream>

#include "harness/model/json/experiment_mapping.hpp"
#include "harness/support/files.hpp"

namespace evaclab {

EVACLAB_FIELDS(CycleTimes, kind, measured, degenerated, abandoned, start, end, phases, evacuated,
               work)
EVACLAB_FIELDS(PageMetric, unit, meaning, texts)
EVACLAB_FIELDS(PageLimit, text, metric, bound)
EVACLAB_FIELDS(ChangeText, arm, metric, baseline_mean, arm_mean, change, verdict, p)
EVACLAB_FIELDS(PageText, metrics, shown, limits, changes, sought)

namespace {

/// Copying and printing JSON recurse, so a stray file must not be arbitrarily deep.
constexpr int kDeepestDocument = 64;

/// A parser callback that takes the records out of each result's `cycles`.
class CycleFilter {
 public:
  explicit CycleFilter(const std::function<void(const Json&)>& on_cycle) : on_cycle_(on_cycle) {}

  bool operator()(int depth, Json::parse_event_t event, const Json& parsed) {
    if (depth > kDeepestDocument) throw std::length_error("it is nested too deeply");
    if (event == Json::parse_event_t::key && (!key_depth_ || depth <= *key_depth_)) {
      in_cycles_ = parsed == "cycles";
      // The timeline has cycles of its own, which stay.
      key_depth_ = in_cycles_ || parsed == "timeline" ? std::optional(depth) : std::nullopt;
    }
    if (key_depth_ && depth < *key_depth_) key_depth_.reset();
    const bool is_cycle = event == Json::parse_event_t::object_end && in_cycles_ && key_depth_ &&
                          depth == *key_depth_ + 1;
    if (is_cycle && on_cycle_) on_cycle_(parsed);
    return !is_cycle;
  }

 private:
  const std::function<void(const Json&)>& on_cycle_;
  /// Of the `cycles` or `timeline` key whose value is being read.
  std::optional<int> key_depth_;
  bool in_cycles_ = false;
};

/// Each cycle record is shown to `on_cycle` and dropped, since there can be any number.
Json parse_saved(const std::string& path, const std::function<void(const Json&)>& on_cycle = {}) {
  std::ifstream file(path);
  if (!file) throw UsageError(fmt::format("cannot read {}: {}", path, std::strerror(errno)));
  try {
    return Json::parse(file, CycleFilter(on_cycle));
  } catch (const UsageError&) {
    throw;
  } catch (const Json::parse_error& error) {
    if (!file.eof()) throw TornFile(fmt::format("{} is not JSON (at byte {})", path, error.byte));
    throw TornFile(path + (error.byte > 1 ? " is cut short" : " is empty"));
  } catch (const std::exception& error) {
    throw UsageError(fmt::format("{} is not an evaclab result: {}", path, error.what()));
  }
}

void write_cycles(WholeFile& file, const Json::binary_t& path) {
  const char* separator = "";
  file.write("\"cycles\":[");
  parse_saved({path.begin(), path.end()}, [&](const Json& cycle) {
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
    if (item->is_binary()) {
      write_cycles(file, item->get_binary());
      continue;
    }
    if (value.is_object()) file.write(to_text(item.key()) + ":");
    write_value(file, *item);
  }
  file.write(value.is_array() ? "]" : "}");
}

void erase_undrawn(Json& document) {
  for (const char* key : {"trials", kCyclesFileKey}) document.erase(key);
  if (!document.contains("arms")) return;
  for (Json& arm : document["arms"]) {
    if (arm.contains("runs")) std::ranges::for_each(arm["runs"], erase_undrawn);
  }
}

}  // namespace

Document load_document(const std::string& path) {
  const Json json = parse_saved(path);
  if (!json.contains("schema")) throw UsageError(path + " is not an evaclab result");
  if (json["schema"] != kSchema) {
    throw UsageError(fmt::format("{} has schema {}; this version reads schema {}", path,
                                 to_text(json["schema"]), kSchema));
  }
  try {
    Document document = document_from(json);
    if (auto* const run = std::get_if<RunResult>(&document)) run->cycles_file = path;
    return document;
  } catch (const std::exception& error) {
    throw UsageError(fmt::format("{} is damaged: {}", path, error.what()));
  }
}

std::vector<CycleTimes> load_cycle_times(const std::string& path) {
  std::vector<CycleTimes> cycles;
  parse_saved(path, [&](const Json& cycle) { cycles.push_back(cycle.get<CycleTimes>()); });
  return cycles;
}

void write_document(const std::string& path, const Document& document) {
  WholeFile file(path);
  write_value(file, document_json(document));
  file.write("\n");
  file.commit();
}

void write_plan(const std::string& path, const Document& document) {
  write_whole_file(path, to_text(plan_json(document), 2) + "\n");
}

std::string page_json(const Document& document, const PageText& text) {
  Json drawn = document_json(document);
  erase_undrawn(drawn);
  Json data = {{"simulated", drawn["simulated"]}, {"document", std::move(drawn)}};
  put_fields(data, text);
  return to_text(data);
}

std::string json_text(const RecordedValue& value) { return to_text(value); }

std::string valid_utf8(const std::string& text) { return Json::parse(to_text(text)); }

}  // namespace evaclab
