#include "harness/experiments/saved_results.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "harness/config/overwriting.hpp"
#include "harness/experiments/compare/judgement.hpp"
#include "harness/experiments/compare/parts.hpp"
#include "harness/experiments/store/difference.hpp"
#include "harness/experiments/store/result_folder.hpp"
#include "harness/model/json/documents.hpp"

namespace evaclab {
namespace {

namespace fs = std::filesystem;

/// The plans in a folder and below it, as the jobs of a CI matrix leave them; else its documents.
std::vector<fs::path> documents_in(const fs::path& folder) {
  std::vector<fs::path> plans;
  std::vector<fs::path> others;
  for (const fs::path& path : fs::recursive_directory_iterator(folder)) {
    if (path.filename() == kPlanFile) plans.push_back(path);
    if (path.extension() == ".json") others.push_back(path);
  }
  if (others.empty()) throw UsageError(folder.string() + " holds no results");
  std::vector<fs::path>& found = plans.empty() ? others : plans;
  std::ranges::sort(found);
  return found;
}

Document search_in(const fs::path& folder, const SearchPlan& plan) {
  const auto refusal = [&](const std::string& why) {
    return UsageError(fmt::format("{}; resume the search with: {}", why, plan.command));
  };
  const std::string file = folder / kSearchFile;
  if (!fs::exists(file)) throw refusal("the search in " + folder.string() + " has not ended");
  try {
    Document document = load_document(file);
    const auto* const search = std::get_if<Search>(&document);
    const auto difference = search == nullptr || search->answers.empty()
                                ? "it holds no search"
                                : plan_difference(plan, *search);
    if (difference)
      throw refusal(fmt::format("{} belongs to another experiment ({})", file, *difference));
    return document;
  } catch (const TornFile& torn) {
    throw refusal(torn.what());
  }
}

class SavedResults {
 public:
  void add(const fs::path& path, bool alone) {
    if (!alone && add_to_its_comparison(path)) return;
    Document document = load_document(path);
    if (auto* const part = std::get_if<Comparison>(&document)) {
      if (path.filename() == kPlanFile) gather(*part, path.parent_path());
      add_part(std::move(*part), path);
    } else if (const auto* const plan = std::get_if<Search>(&document);
               plan && plan->answers.empty()) {
      documents_.push_back(search_in(path.parent_path(), *plan));
    } else {
      documents_.push_back(std::move(document));
    }
  }

  std::vector<Document> documents(const Config& config) && {
    if (!comparison_) {
      if (config->metric) throw UsageError("--metric needs a comparison");
      if (config->fail_on_worse) throw UsageError("--fail-on-worse needs a comparison");
      return std::move(documents_);
    }
    judge(*comparison_, config->fail_on_worse);
    if (config->metric) {
      const Metric planned = comparison_->planned_metric.value_or(comparison_->metric);
      comparison_->planned_metric =
          planned == config->metric ? std::nullopt : std::optional(planned);
      comparison_->metric = *config->metric;
      judge(*comparison_, config->fail_on_worse);
    }
    documents_.insert(documents_.begin(), std::move(*comparison_));
    return std::move(documents_);
  }

 private:
  bool add_to_its_comparison(const fs::path& path) {
    const fs::path plan = path.parent_path() / kPlanFile;
    if (!path.filename().string().starts_with("arm-") || !fs::exists(path) || !fs::exists(plan))
      return false;
    Document document = load_document(plan);
    auto* const part = std::get_if<Comparison>(&document);
    if (part == nullptr || !gather(*part, path.parent_path(), path.filename())) return false;
    add_part(std::move(*part), path);
    return true;
  }

  void add_part(Comparison part, const fs::path& path) {
    if (!comparison_) {
      comparison_ = std::move(part);
      first_part_ = path;
    } else if (const auto difference = plan_difference(*comparison_, part)) {
      throw UsageError(fmt::format("{} and {} belong to different experiments ({})", first_part_,
                                   path.string(), *difference));
    } else {
      blaming(fmt::format("{} does not go with {}", path.string(), first_part_),
              [&] { merge(*comparison_, std::move(part)); });
    }
  }

  std::optional<Comparison> comparison_;
  std::string first_part_;
  std::vector<Document> documents_;
};

}  // namespace

std::vector<Document> read_saved_results(const std::vector<std::string>& paths,
                                         const Config& config) try {
  protect_kept_results(config.choices());
  SavedResults saved;
  for (const fs::path operand : paths) {
    const std::vector<fs::path> files =
        fs::is_directory(operand) ? documents_in(operand) : std::vector{operand};
    for (const fs::path& file : files) {
      protect_input(file, "the result", config.choices());
      saved.add(file, paths.size() == 1 && files.size() == 1);
    }
  }
  return std::move(saved).documents(config);
} catch (const fs::filesystem_error& error) {
  throw UsageError(error.what());
}

}  // namespace evaclab
