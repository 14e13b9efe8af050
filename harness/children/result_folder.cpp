#include "harness/children/result_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <nlohmann/json.hpp>

#include "harness/documents/saved.hpp"
#include "harness/text/errors.hpp"
#include "harness/text/files.hpp"

namespace evaclab {
namespace {

std::filesystem::path make_temporary_folder() {
  std::string path = std::filesystem::temp_directory_path() / "evaclab-XXXXXX";
  if (mkdtemp(path.data()) == nullptr) {
    throw UsageError(fmt::format("cannot make {}: {}", path, std::strerror(errno)));
  }
  return path;
}

bool holds_results(const std::filesystem::path& folder) {
  return std::ranges::any_of(std::filesystem::directory_iterator(folder), [](const auto& entry) {
    return entry.path().filename().string().starts_with("arm-");
  });
}

/// `path` names the two values.
std::optional<std::string> first_difference(const std::string& path, const Json& a, const Json& b) {
  if (a == b) return std::nullopt;
  if (a.is_object() && b.is_object()) {
    Json keys = a;
    keys.update(b);
    for (const auto& item : keys.items()) {
      const std::string& key = item.key();
      if (auto found = first_difference(key, a.value(key, Json()), b.value(key, Json()))) {
        return found;
      }
    }
    return std::nullopt;
  }
  return fmt::format("{} is {} in one and {} in the other", path, to_text(a), to_text(b));
}

Json essence_of_arm(const Json& arm) {
  Json config = arm.at("config");
  config.erase("seed");
  return {{"an arm's label", arm.at("label")}, {"config", config}};
}

}  // namespace

ResultFolder::ResultFolder() : path_(make_temporary_folder()) {}

ResultFolder::ResultFolder(const std::optional<std::string>& path, Json& plan)
    : path_(path ? std::filesystem::path(*path) : make_temporary_folder()), temporary_(!path) {
  std::error_code error;
  std::filesystem::create_directories(path_, error);
  if (error) throw UsageError(fmt::format("cannot make {}: {}", path_.string(), error.message()));
  const std::string plan_file = file(kPlanFile);
  check_writable(plan_file);

  // Looked for first, because jobs that start together each write the plan before any result.
  const bool has_results = holds_results(path_);
  if (!std::filesystem::exists(plan_file)) {
    if (has_results) throw UsageError(*path + " holds results but no " + kPlanFile);
    write_whole_file(plan_file, to_text(plan, 2) + "\n");
    return;
  }
  Json saved = load_document(plan_file);
  const Json wanted = Json::parse(to_text(plan));
  std::optional<std::string> difference = plan_difference(saved, wanted);
  if (!difference)
    difference = first_difference("the list of seeds", saved["seeds"], plan["seeds"]);
  if (difference) {
    throw UsageError(fmt::format("{} belongs to another experiment ({}); choose another --out",
                                 *path, *difference));
  }
  plan = std::move(saved);
}

ResultFolder::~ResultFolder() {
  std::error_code ignored;
  if (temporary_) std::filesystem::remove_all(path_, ignored);
}

std::optional<Json> finished_result(const std::string& file) {
  if (!std::filesystem::exists(file)) return std::nullopt;
  Json result = load_result(file);
  if (saved_outcome(result) == Outcome::Interrupted) return std::nullopt;
  return result;
}

std::optional<std::string> plan_difference(const Json& a, const Json& b) {
  for (const char* key : {"kind", "version", "find", "metric", "margin", "varied"}) {
    if (auto found = first_difference(key, a.value(key, Json()), b.value(key, Json())))
      return found;
  }
  const Json& arms = a.at("arms");
  const Json& others = b.at("arms");
  std::optional<std::string> found =
      first_difference("the number of arms", arms.size(), others.size());
  for (std::size_t arm = 0; !found && arm < arms.size(); ++arm) {
    found = first_difference("", essence_of_arm(arms[arm]), essence_of_arm(others[arm]));
  }
  return found;
}

}  // namespace evaclab
