#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

#include "heap/base/units.hpp"

// Every failure here is a `UsageError` that names the path and the cause.

namespace evaclab {

/// A device or a pipe, which must not be replaced.
bool is_stream(const std::string& path);
/// One spelling for all paths to a place, whether or not it exists yet.
std::filesystem::path real_path(const std::string& path);

/// TMPDIR, whether or not it can be used.
std::string temporary_root();
/// The descriptor of a file there that has no name, so that it goes when the process does.
/// Negative, with `errno` set, if it cannot be made.
int open_nameless_file();

std::string read_file(const std::string& path, Bytes most = 4_GiB);

/// Changes nothing.
void check_writable(const std::string& path);

/// A file that `commit` replaces whole; without that it stays as it was. "-" is stdout, and a
/// device or pipe is written directly.
class WholeFile {
 public:
  explicit WholeFile(std::string path);
  WholeFile(const WholeFile&) = delete;
  WholeFile& operator=(const WholeFile&) = delete;
  ~WholeFile();

  void write(std::string_view text);
  void commit();

 private:
  std::string path_;
  /// Both are empty when writing directly.
  std::string target_;
  std::string draft_;
  std::FILE* stream_ = nullptr;
};

void write_whole_file(const std::string& path, std::string_view text);

}  // namespace evaclab
