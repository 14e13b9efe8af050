#pragma once

#include <optional>
#include <string>

namespace evaclab::java {

/// A temporary file for the JVM to write. It has no name in any folder, so that it is gone with
/// this process, however that ends.
class ScratchFile {
 public:
  /// Throws `UsageError`.
  ScratchFile();
  ~ScratchFile();
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;

  /// Any process of this user can open it by this path, which -Xlog needs no quotes for.
  std::string path() const;
  std::size_t size() const;
  /// The next whole line, if one has been written by now.
  std::optional<std::string> next_line();

 private:
  int descriptor_;
  std::string unread_;
};

}  // namespace evaclab::java
