#pragma once

#include <cstdint>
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
  /// Makes the folder. Without a path it is temporary, and removed with this object. Throws
  /// `UsageError`.
  explicit ResultFolder(const std::optional<std::string>& path = std::nullopt);
  ResultFolder(const ResultFolder&) = delete;
  ResultFolder& operator=(const ResultFolder&) = delete;
  ~ResultFolder();

  std::string file(const std::string& name) const { return path_ / name; }
  std::optional<Json> saved_plan() const;
  /// Saves the plan, or takes up the one that is there, with any seeds that this one adds. Of
  /// commands that race, one saves. Throws `UsageError` for the plan of another experiment.
  void agree_on(Json& plan) const;

 private:
  void take_up(Json saved, Json& plan) const;

  std::filesystem::path path_;
  bool temporary_ = true;
};

/// The result in the file, unless there is none, the file is torn or the run was interrupted.
std::optional<Json> finished_result(const std::string& file);

/// The same, for a file that must hold the `expected` run. Throws `UsageError` if it has another.
std::optional<Json> kept_result(const std::string& file, const Json& expected, std::uint64_t seed);

}  // namespace evaclab
