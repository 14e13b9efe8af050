#include "harness/children/result_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <nlohmann/json.hpp>

#include "harness/children/draft.hpp"
#include "harness/children/plan.hpp"
#include "harness/documents/saved.hpp"
#include "harness/text/errors.hpp"
#include "harness/text/files.hpp"

namespace evaclab {
namespace {

std::filesystem::path make_temporary_folder() {
  const char* const chosen = std::getenv("TMPDIR");
  const std::string parent = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
  std::string path = parent + "/evaclab-XXXXXX";
  if (mkdtemp(path.data()) == nullptr) {
    throw UsageError(fmt::format("cannot make a temporary folder in '{}' (TMPDIR): {}", parent,
                                 std::strerror(errno)));
  }
  return path;
}

bool holds_results(const std::filesystem::path& folder) {
  std::error_code error;
  const std::filesystem::directory_iterator entries(folder, error);
  if (error) throw UsageError(fmt::format("cannot read {}: {}", folder.string(), error.message()));
  return std::ranges::any_of(entries, [](const auto& entry) {
    return entry.path().filename().string().starts_with("arm-");
  });
}

}  // namespace

ResultFolder::ResultFolder(const std::optional<std::string>& path)
    : path_(path ? std::filesystem::path(*path) : make_temporary_folder()), temporary_(!path) {
  std::error_code error;
  std::filesystem::create_directories(path_, error);
  if (error) throw UsageError(fmt::format("cannot make {}: {}", path_.string(), error.message()));
  if (path) check_writable(file(kPlanFile));
}

ResultFolder::~ResultFolder() {
  std::error_code ignored;
  if (temporary_) std::filesystem::remove_all(path_, ignored);
}

std::optional<Json> ResultFolder::saved_plan() const {
  // Looked for first, because jobs that start together each write the plan before any result.
  const bool has_results = holds_results(path_);
  if (std::filesystem::exists(file(kPlanFile))) return load_document(file(kPlanFile));
  if (has_results) throw UsageError(path_.string() + " holds results but no " + kPlanFile);
  return std::nullopt;
}

void ResultFolder::agree_on(Json& plan) const {
  plan = Json::parse(to_text(plan));
  if (!saved_plan()) {
    const Draft draft(file(kPlanFile));
    write_whole_file(draft.path(), to_text(plan, 2) + "\n");
    if (draft.claim_target()) return;
  }
  try {
    take_up(load_document(file(kPlanFile)), plan);
  } catch (const Json::exception& error) {
    throw UsageError(fmt::format("{} is damaged: {}", file(kPlanFile), error.what()));
  }
}

void ResultFolder::take_up(Json saved, Json& plan) const {
  std::optional<std::string> difference = plan_difference(saved, plan);
  const Json had = saved.at("seeds");
  const Json& wanted = plan["seeds"];
  if (!difference && had.at(0) != wanted[0]) {
    difference = fmt::format("its first seed is {}", to_text(had[0]));
  }
  if (difference) {
    throw UsageError(fmt::format("{} belongs to another experiment ({}); choose another --out",
                                 path_.string(), *difference));
  }
  if (wanted.size() > had.size()) {
    if (holds_results(path_)) saved["earlier-runs"].push_back(had.size());
    saved.update({{"seeds", wanted}, {"command", plan["command"]}});
    write_whole_file(file(kPlanFile), to_text(saved, 2) + "\n");
  }
  plan = std::move(saved);
}

std::optional<Json> finished_result(const std::string& file) {
  if (!std::filesystem::exists(file)) return std::nullopt;
  try {
    Json result = load_result(file);
    if (result.value("outcome", Json()) == name_of(Outcome::Interrupted)) return std::nullopt;
    return result;
  } catch (const TornFile&) {
    return std::nullopt;
  }
}

std::optional<Json> kept_result(const std::string& file, const Json& expected, std::uint64_t seed) {
  const bool exists = std::filesystem::exists(file);
  std::optional<Json> result = finished_result(file);
  if (!result) {
    if (exists) warn(file + " holds no finished run, so that run counts as not made yet");
  } else if (const auto difference = run_difference(expected, seed, *result)) {
    throw UsageError(fmt::format(
        "{} is not the run that the plan has under that name ({}); move it away, and a resume "
        "makes that run",
        file, *difference));
  }
  return result;
}

}  // namespace evaclab
