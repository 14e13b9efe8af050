#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "harness/children/plan.hpp"
#include "harness/children/result_folder.hpp"
#include "harness/commands/commands.hpp"
#include "harness/documents/publish.hpp"
#include "harness/documents/saved.hpp"
#include "harness/experiments/experiment.hpp"
#include "harness/experiments/wording.hpp"
#include "harness/results/summary.hpp"
#include "harness/search/search_text.hpp"
#include "harness/soak/soak_text.hpp"
#include "harness/text/errors.hpp"
#include "harness/text/strings.hpp"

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

Json search_in(const fs::path& folder, const Json& plan) {
  const auto refusal = [&](const std::string& why) {
    return UsageError(
        fmt::format("{}; resume the search with: {}", why, plan.value("command", "")));
  };
  const std::string file = folder / kSearchFile;
  if (!fs::exists(file)) throw refusal("the search in " + folder.string() + " has not ended");
  try {
    Json search = load_document(file);
    if (const auto difference = plan_difference(plan, search)) {
      throw refusal(fmt::format("{} belongs to another experiment ({})", file, *difference));
    }
    return search;
  } catch (const TornFile& torn) {
    throw refusal(torn.what());
  }
}

/// What the operands hold: the parts of one comparison merged, and the rest as saved.
class SavedResults {
 public:
  void add(const fs::path& path, bool alone) {
    if (!alone && add_to_its_comparison(path)) return;
    const fs::path folder = path.parent_path();
    Json document = load_document(path);
    if (path.filename() == kPlanFile && kind_of(document) == "search") {
      documents_.push_back(search_in(folder, document));
    } else if (kind_of(document) == "compare") {
      Experiment part(std::move(document));
      if (path.filename() == kPlanFile) part.gather(folder);
      merge(std::move(part), path);
    } else {
      if (kind_of(document) == "run") {
        document.erase("cycles");
        document[kSourceKey] = path;
      }
      documents_.push_back(std::move(document));
    }
  }

  std::vector<Json> documents(const Config& config) {
    if (!comparison_) {
      for (const char* name : {"metric", "fail-on-worse"}) {
        if (config.given(name)) throw UsageError(fmt::format("--{} needs a comparison", name));
      }
      return documents_;
    }
    Json& plan = comparison_->plan;
    plan.erase("regression");
    if (const auto name = config.find<std::string>("metric")) {
      const Json planned =
          plan.value("planned-metric", comparison_document(*comparison_).at("metric"));
      plan.erase("planned-metric");
      if (planned != *name) plan["planned-metric"] = planned;
      plan["metric"] = metric_named(*name).name;
    }
    documents_.insert(documents_.begin(), comparison_document(*comparison_));
    if (config.get<bool>("fail-on-worse")) apply_regression_gate(documents_.front());
    return documents_;
  }

 private:
  bool add_to_its_comparison(const fs::path& path) {
    const fs::path plan = path.parent_path() / kPlanFile;
    if (!path.filename().string().starts_with("arm-") || !fs::exists(path) || !fs::exists(plan)) {
      return false;
    }
    Json document = load_document(plan);
    if (kind_of(document) != "compare") return false;
    Experiment part(std::move(document));
    for (std::size_t arm = 0; arm < part.runs.size(); ++arm) {
      for (const std::uint64_t seed : part.seeds()) {
        if (path.filename() != Experiment::file_name(arm, seed)) continue;
        part.gather(path.parent_path(), arm, seed);
        merge(std::move(part), path);
        return true;
      }
    }
    return false;
  }

  void merge(Experiment part, const fs::path& path) {
    if (!comparison_) {
      comparison_ = std::move(part);
      first_part_ = path;
    } else if (const auto difference = plan_difference(comparison_->plan, part.plan)) {
      throw UsageError(fmt::format("{} and {} belong to different experiments ({})",
                                   first_part_.string(), path.string(), *difference));
    } else {
      blaming(fmt::format("{} does not go with {}", path.string(), first_part_.string()),
              [&] { comparison_->merge(std::move(part)); });
    }
  }

  std::optional<Experiment> comparison_;
  fs::path first_part_;
  std::vector<Json> documents_;
};

std::string text_of_document(const Json& document) {
  const std::string kind = kind_of(document);
  if (kind == "compare") return comparison_text(document);
  if (kind == "search") return search_text(document);
  return kind == "soak" ? soak_text(document) : run_summary(document);
}

void refuse_overwriting(const fs::path& input, const Config& config) {
  for (const char* name : {"json", "html", "csv", "junit"}) {
    std::error_code absent;
    if (fs::equivalent(input, config.find<std::string>(name).value_or(""), absent)) {
      throw UsageError(fmt::format("--{} would overwrite {}", name, input.string()));
    }
  }
}

ExitStatus report_on(const std::vector<std::string>& operands, const Config& config) {
  SavedResults saved;
  for (const fs::path operand : operands) {
    const std::vector<fs::path> paths =
        fs::is_directory(operand) ? documents_in(operand) : std::vector{operand};
    for (const fs::path& path : paths) {
      refuse_overwriting(path, config);
      saved.add(path, operands.size() == 1 && paths.size() == 1);
    }
  }
  const std::vector<Json> documents = saved.documents(config);
  if (documents.size() > 1 && (config.given("json") || config.given("html"))) {
    throw UsageError("--json and --html take one result, or the parts of one comparison");
  }
  std::vector<std::string> texts(documents.size());
  std::ranges::transform(documents, texts.begin(), text_of_document);
  const bool written = publish(documents, joined(texts, "\n"), config);

  // Showing a failure is no failure, unless this is the gate.
  ExitStatus status = ExitStatus::Passed;
  if (config.get<bool>("fail-on-worse")) {
    const Json& comparison = documents.front();
    status = comparison["missing"].empty() ? status_of(comparison) : ExitStatus::LimitBroken;
  }
  return status_after_output(status, written);
}

}  // namespace

ExitStatus report_command(const Invocation& invocation) {
  if (invocation.operands.empty()) throw UsageError("report needs a result file or a folder");
  const Config config(invocation.choices);
  check_outputs(config);
  try {
    return report_on(invocation.operands, config);
  } catch (const Json::exception& error) {
    throw UsageError(fmt::format("a result in {} is damaged: {}", joined(invocation.operands, " "),
                                 error.what()));
  } catch (const fs::filesystem_error& error) {
    throw UsageError(error.what());
  }
}

}  // namespace evaclab
