#pragma once

#include <sys/types.h>

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace evaclab::testing {

/// Keeps keys in the order written.
using Json = nlohmann::ordered_json;

/// A fresh folder, removed with all its contents.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  const std::string& path() const { return path_; }
  std::string operator/(std::string_view name) const { return path_ + "/" + std::string(name); }
  /// Returns the file's path.
  std::string write(std::string_view name, std::string_view contents) const;
  /// Empty if there is no such file.
  std::string read(std::string_view name) const;

 private:
  std::string path_;
};

struct Finished {
  /// Parses `out`.
  Json json() const;

  /// As a shell gives it: 128 + N after signal N.
  int status = 0;
  std::string out;
  std::string err;
};

/// A running shell command, which finds the built programs on its PATH. Start a simple command with
/// `exec` for signals to reach it. Killed if it is still running when destroyed.
class Process {
 public:
  explicit Process(const std::string& command, const std::string& folder = ".");
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  void signal(int number) const;
  Finished wait();

 private:
  TempFolder output_;
  pid_t pid_ = 0;
};

Finished shell(const std::string& command, const std::string& folder = ".");
/// `evaclab ARGUMENTS`, as a shell reads them.
Finished evaclab(const std::string& arguments, const std::string& folder = ".");
/// The result of `evaclab run ARGUMENTS --json -`. Throws, with stderr, on another exit status.
Json run_result(const std::string& arguments, int expected_status = 0);

/// A path within the source tree.
std::string source_path(std::string_view relative);

}  // namespace evaclab::testing
