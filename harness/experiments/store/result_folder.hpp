#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "harness/model/document.hpp"

namespace evaclab {

/// Says which experiment a folder's results belong to.
inline constexpr const char* kPlanFile = "experiment.json";
/// A search's document, which it leaves beside its trials.
inline constexpr const char* kSearchFile = "search.json";

/// Where runs leave their results: the folder of `--out`, or else a temporary one.
class ResultFolder {
 public:
  /// Makes the folder. Without a path it is temporary, and removed with this object. Throws
  /// `UsageError`.
  explicit ResultFolder(const std::optional<std::string>& path = std::nullopt);
  ResultFolder(const ResultFolder&) = delete;
  ResultFolder& operator=(const ResultFolder&) = delete;
  ~ResultFolder();

  const std::filesystem::path& path() const { return path_; }
  std::string file(const std::string& name) const { return path_ / name; }
  std::optional<Document> saved_plan() const;
  /// Saves the plan of a `Comparison` or a `Search`, or takes up the one that is there, with any
  /// seeds that this one adds. Of commands that race, one saves. Throws `UsageError` for the plan
  /// of another experiment.
  template <class Kind>
  void agree_on(Kind& plan) const;

 private:
  std::filesystem::path path_;
  bool temporary_ = true;
};

/// Without its timeline, and so small enough to be held with thousands of others. Absent if there
/// is no such file, or it is torn. Throws `UsageError` if it holds something else.
std::optional<RunResult> load_result(const std::string& file);
/// The same, unless the run was interrupted.
std::optional<RunResult> finished_result(const std::string& file);
/// The same, for a file that must hold the `expected` run.
std::optional<RunResult> kept_result(const std::string& file, const Expected& expected,
                                     std::uint64_t seed);

}  // namespace evaclab
