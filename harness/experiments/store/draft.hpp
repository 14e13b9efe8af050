#pragma once

#include <string>

namespace evaclab {

/// A name of its own beside `target`, for a file that other commands, on any machine, may be making
/// too. What is still under that name is removed with this object.
class Draft {
 public:
  explicit Draft(std::string target);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  const std::string& path() const { return path_; }
  const std::string& target() const { return target_; }

  /// Becomes the target unless there is one, in a single step. Throws `UsageError`.
  bool claim_target() const;

 private:
  std::string target_;
  std::string path_;
};

}  // namespace evaclab
