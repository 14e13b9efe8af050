#include "harness/config/costs.hpp"

#include <fmt/core.h>

#include <bit>
#include <filesystem>
#include <iterator>
#include <map>
#include <sstream>

#include "harness/config/scenarios.hpp"
#include "harness/model/cost_kinds.hpp"
#include "harness/support/embedded.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"
#include "harness/support/strings.hpp"
#include "heap/base/random.hpp"

namespace evaclab {

std::span<const EmbeddedFile> built_in_cost_files();

namespace {

using CostWords = std::vector<std::string>;

constexpr const char* kCacheSizeKey = "cache-size";

CostWords words_in(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

std::string costs_in(const Scenario& scenario) {
  if (!scenario.choices.has(&Settings::costs)) throw UsageError(scenario.name + " has no [costs]");
  return scenario.choices.last(&Settings::costs).text;
}

const std::map<std::string, CostWords>& built_in_tables() {
  static const auto tables = [] {
    std::map<std::string, CostWords> all;
    for (const EmbeddedFile& file : built_in_cost_files()) {
      const std::string name = std::filesystem::path(file.name).stem();
      all[name] = words_in(costs_in(parse_scenario(name, file.contents)));
    }
    return all;
  }();
  return tables;
}

/// Every run of an experiment must get the same table, and a pipe cannot be read twice.
const std::string& costs_in_file(const std::string& path) {
  static std::map<std::string, std::string> read;
  if (!read.contains(path)) read[path] = costs_in(parse_scenario(path, read_file(path, 1_MiB)));
  return read[path];
}

Value cost_entry(const std::string& name, const std::string& value) {
  std::vector<std::string> factors;
  for (const Cost kind : all_of<Cost>()) add_once(factors, std::string(factor_of(kind)));
  if (name == kCacheSizeKey) return Domain::size(4_KiB, 64_MiB).parse(value);
  if (std::ranges::count(factors, name) > 0) return Domain::number(0.01, 100).parse(value);
  if (const std::optional<Cost> kind = enum_named<Cost>(name)) {
    // Without these a closed loop, or a collector that never rests, would take no time.
    const bool moves_time = kind == Cost::Allocation || kind == Cost::ObjectMarked;
    return Domain::number(moves_time ? 0.01 : 0, grows_with_size(*kind) ? 1e5 : 1e9).parse(value);
  }
  std::vector<std::string> known = name_list<Cost>();
  known.insert(known.end(), factors.begin(), factors.end());
  known.emplace_back(kCacheSizeKey);
  throw UsageError(unknown_name("cost", name, known));
}

std::vector<std::pair<std::string, std::string>> entries_of(const CostTable& table) {
  std::vector<std::pair<std::string, std::string>> entries;
  entries.emplace_back(kCacheSizeKey, spell(table.cache_size));
  for (const Cost kind : all_of<Cost>()) {
    entries.emplace_back(name_of(kind),
                         spell(std::stod(fmt::format("{:.3g}", table.nanoseconds[kind]))));
  }
  return entries;
}

}  // namespace

std::string default_costs(Preset preset) { return is_jdk(preset) ? "jdk25" : "native"; }

bool looks_like_cost_file(const std::string& chosen) {
  return chosen.find('=') == std::string::npos && chosen.find_first_of("./") != std::string::npos;
}

std::string cost_word(const std::string& name, const std::string& value) {
  return name + "=" + spell(cost_entry(name, value));
}

std::string spelled_costs(const std::string& chosen, Preset preset) {
  std::error_code absent;
  const bool is_file = !built_in_tables().contains(chosen) &&
                       (std::filesystem::exists(chosen, absent) || looks_like_cost_file(chosen));
  CostWords words = words_in(is_file ? costs_in_file(chosen) : chosen);
  if (words.empty() || words.front().find('=') != std::string::npos) {
    words.insert(words.begin(), default_costs(preset));
  }
  if (!built_in_tables().contains(words.front())) {
    std::vector<std::string> known;
    for (const auto& [name, table] : built_in_tables()) known.push_back(name);
    throw UsageError(unknown_name("cost table", words.front(), known));
  }
  for (std::string& word : std::span(words).subspan(1)) {
    const auto entry = split_assignment(word);
    word = blaming(entry.first, [&] { return cost_word(entry.first, entry.second); });
  }
  return joined(words, " ");
}

CostTable cost_table(const std::string& words) {
  const CostWords chosen = words_in(words);
  CostWords entries = built_in_tables().at(chosen.front());
  entries.insert(entries.end(), chosen.begin() + 1, chosen.end());
  std::map<std::string, Value, std::less<>> values;
  for (const std::string& word : entries) {
    const auto [name, value] = split_assignment(word);
    values[name] = cost_entry(name, value);
  }
  CostTable table{.cache_size = std::get<Bytes>(values.at(kCacheSizeKey))};
  for (const Cost kind : all_of<Cost>()) {
    const auto factor = values.find(factor_of(kind));
    table.nanoseconds[kind] = std::get<double>(values.at(std::string(name_of(kind)))) *
                              (factor == values.end() ? 1 : std::get<double>(factor->second));
  }
  return table;
}

std::string cost_words(const CostTable& table) {
  CostWords words;
  for (const auto& [name, value] : entries_of(table))
    words.push_back(fmt::format("{}={}", name, value));
  return joined(words, " ");
}

std::string cost_file(const CostTable& table) {
  std::string text = "[costs]\n";
  for (const auto& [name, value] : entries_of(table))
    text += fmt::format("{0} = {2}{1}{2}\n", name, value, name == kCacheSizeKey ? "\"" : "");
  return text;
}

unsigned digest_of(const CostTable& table) {
  std::uint64_t digest = table.cache_size.count();
  for (const double price : table.nanoseconds.values)
    digest = fold(digest, std::bit_cast<std::uint64_t>(price));
  return static_cast<unsigned>(scramble(digest));
}

}  // namespace evaclab
