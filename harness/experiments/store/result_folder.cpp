#include "harness/experiments/store/result_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "harness/experiments/store/difference.hpp"
#include "harness/experiments/store/draft.hpp"
#include "harness/model/json/documents.hpp"
#include "harness/support/files.hpp"

namespace evaclab {
namespace {

std::filesystem::path make_temporary_folder() {
  std::string path = temporary_root() + "/evaclab-XXXXXX";
  if (mkdtemp(path.data()) != nullptr) return path;
  throw UsageError(fmt::format("cannot make a temporary folder in '{}' (TMPDIR): {}",
                               temporary_root(), std::strerror(errno)));
}

bool holds_results(const std::filesystem::path& folder) {
  std::error_code error;
  const std::filesystem::directory_iterator entries(folder, error);
  if (error) throw UsageError(fmt::format("cannot read {}: {}", folder.string(), error.message()));
  return std::ranges::any_of(entries, [](const auto& entry) {
    return entry.path().filename().string().starts_with("arm-");
  });
}

[[noreturn]] void refuse_as_run(const std::string& file, const std::string& why) {
  throw UsageError(
      fmt::format("{} is not the run that the plan has under that name ({}); move it away, and a "
                  "resume makes that run",
                  file, why));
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

std::optional<Document> ResultFolder::saved_plan() const {
  // Looked for first, because jobs that start together each write the plan before any result.
  const bool has_results = holds_results(path_);
  if (std::filesystem::exists(file(kPlanFile))) return load_document(file(kPlanFile));
  if (has_results) throw UsageError(path_.string() + " holds results but no " + kPlanFile);
  return std::nullopt;
}

template <class Kind>
void ResultFolder::agree_on(Kind& plan) const {
  if (!saved_plan()) {
    const Draft draft(file(kPlanFile));
    write_plan(draft.path(), plan);
    if (draft.claim_target()) return;
  }
  const auto refusal = [&](const std::string& why) {
    return UsageError(fmt::format("{} belongs to another experiment ({}); choose another --out",
                                  path_.string(), why));
  };
  Document document = load_document(file(kPlanFile));
  Kind* const saved = std::get_if<Kind>(&document);
  if (saved == nullptr) throw refusal(fmt::format("its kind is {}", kind_of(document)));
  if (const auto difference = plan_difference(*saved, plan)) throw refusal(*difference);
  if (saved->seeds[0] != plan.seeds[0])
    throw refusal(fmt::format("its first seed is {}", saved->seeds[0]));
  if (plan.seeds.size() > saved->seeds.size()) {
    if (holds_results(path_)) saved->earlier_runs.push_back(saved->seeds.size());
    saved->seeds = plan.seeds;
    saved->command = plan.command;
    write_plan(file(kPlanFile), document);
  }
  plan = *saved;
}

template void ResultFolder::agree_on(Comparison&) const;
template void ResultFolder::agree_on(Search&) const;

std::optional<RunResult> load_result(const std::string& file) {
  if (!std::filesystem::exists(file)) return std::nullopt;
  try {
    Document document = load_document(file);
    auto* const result = std::get_if<RunResult>(&document);
    if (result == nullptr) refuse_as_run(file, "it is not the result of a run");
    result->timeline.reset();
    return std::move(*result);
  } catch (const TornFile&) {
    return std::nullopt;
  }
}

std::optional<RunResult> finished_result(const std::string& file) {
  std::optional<RunResult> result = load_result(file);
  if (result && result->outcome == Outcome::Interrupted) result.reset();
  return result;
}

std::optional<RunResult> kept_result(const std::string& file, const Expected& expected,
                                     std::uint64_t seed) {
  if (!std::filesystem::exists(file)) return std::nullopt;
  std::optional<RunResult> result = finished_result(file);
  if (!result) {
    warn(file + " holds no finished run, so that run counts as not made yet");
  } else if (const auto difference = run_difference(expected, seed, *result)) {
    refuse_as_run(file, *difference);
  }
  return result;
}

}  // namespace evaclab
