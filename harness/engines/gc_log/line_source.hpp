#pragma once

#include <zlib.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "harness/engines/gc_log/scan.hpp"

namespace evaclab::jvm_log {

inline constexpr Bytes kLongestLine = 64_KiB;

/// The lines of a file, gzipped or not, in fixed memory. Failures are `UsageError`s.
class LineSource {
 public:
  /// "-" is stdin.
  explicit LineSource(const std::string& path);

  /// Valid until the next call, and absent at the end. A line over `kLongestLine` is given as "?".
  std::optional<Text> next();

 private:
  /// Moves what is unread to the front and reads more. False at the end.
  bool refill();

  std::string path_;
  std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> file_;
  std::vector<char> buffer_;
  Text unread_;
};

}  // namespace evaclab::jvm_log
