#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "harness/text/json.hpp"

namespace evaclab {

/// Says which experiment a folder's results belong to.
inline constexpr const char* kPlanFile = "experiment.json";

/// Where runs leave their results: the folder of `--out`, or else a temporary one.
class ResultFolder {
 public:
  /// A temporary folder, removed with this object.
  ResultFolder();
  /// Makes the folder and saves the plan in it, or takes up the plan that is there. Throws
  /// `UsageError` if that is another experiment's. Without a path, the folder is temporary.
  ResultFolder(const std::optional<std::string>& path, Json& plan);
  ResultFolder(const ResultFolder&) = delete;
  ResultFolder& operator=(const ResultFolder&) = delete;
  ~ResultFolder();

  std::string file(const std::string& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
  bool temporary_ = true;
};

/// The result in the file, unless there is none or the run was interrupted.
std::optional<Json> finished_result(const std::string& file);

/// Names the first respect in which two plans are for different runs or a different question.
std::optional<std::string> plan_difference(const Json& a, const Json& b);

}  // namespace evaclab
