#include "harness/support/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <memory>
#include <utility>

#include "harness/support/errors.hpp"
#include "harness/support/values.hpp"

namespace evaclab {
namespace {

[[noreturn]] void refuse_path(std::string_view verb, const std::string& path, int cause = errno) {
  const std::string name = path == "-" ? "to stdout" : "'" + path + "'";
  throw UsageError(fmt::format("cannot {} {}: {}", verb, name, std::strerror(cause)));
}

}  // namespace

bool is_stream(const std::string& path) {
  std::error_code absent;
  return std::filesystem::is_other(path, absent) || path.starts_with("/dev/std") ||
         path.starts_with("/dev/fd/");
}

std::filesystem::path real_path(const std::string& path) {
  std::error_code ignored;
  const auto real = std::filesystem::weakly_canonical(std::filesystem::absolute(path), ignored);
  return real.has_filename() ? real : real.parent_path();
}

std::string temporary_root() {
  const char* const chosen = std::getenv("TMPDIR");
  return chosen == nullptr || *chosen == '\0' ? "/tmp" : chosen;
}

int open_nameless_file() {
  std::string path = temporary_root() + "/evaclab-XXXXXX";
  const int descriptor = mkostemp(path.data(), O_CLOEXEC);
  if (descriptor >= 0) unlink(path.c_str());
  return descriptor;
}

std::string read_file(const std::string& path, Bytes most) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rbe"),
                                                             std::fclose);
  if (!file) refuse_path("read", path);
  std::string text;
  std::array<char, 16384> block{};
  while (const std::size_t size = std::fread(block.data(), 1, block.size(), file.get())) {
    text.append(block.data(), size);
    if (Bytes(text.size()) > most) {
      throw UsageError(fmt::format("'{}' is larger than {}", path, format_bytes(most)));
    }
  }
  if (std::ferror(file.get()) != 0) refuse_path("read", path);
  return text;
}

void check_writable(const std::string& path) {
  if (path == "-") return;
  if (access(path.c_str(), W_OK) != 0 && errno != ENOENT) refuse_path("write", path);
  if (!is_stream(path)) const WholeFile trial(path);
}

WholeFile::WholeFile(std::string path) : path_(std::move(path)) {
  if (path_ == "-") {
    std::fflush(stdout);
    stream_ = fdopen(dup(STDOUT_FILENO), "w");
  } else if (is_stream(path_)) {
    stream_ = std::fopen(path_.c_str(), "ae");
  } else {
    // Through any symbolic link, so that the link survives.
    std::error_code error;
    const std::filesystem::path target = std::filesystem::weakly_canonical(path_, error);
    if (error || path_.empty()) refuse_path("write", path_, error ? error.value() : ENOENT);
    if (std::filesystem::is_directory(target, error)) refuse_path("write", path_, EISDIR);
    target_ = target;
    draft_ =
        target.parent_path() / fmt::format(".{}.{}.draft", target.filename().c_str(), getpid());
    stream_ = std::fopen(draft_.c_str(), "we");
    if (struct stat old{}; stream_ != nullptr && stat(target_.c_str(), &old) == 0) {
      fchmod(fileno(stream_), old.st_mode);
    }
  }
  if (stream_ == nullptr) refuse_path("write", path_);
}

WholeFile::~WholeFile() {
  if (stream_ != nullptr) std::fclose(stream_);
  if (!draft_.empty()) unlink(draft_.c_str());
}

void WholeFile::write(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stream_) != text.size()) refuse_path("write", path_);
}

void WholeFile::commit() {
  // Otherwise a reboot could keep the new name but lose the contents.
  if (!draft_.empty() && (std::fflush(stream_) != 0 || fsync(fileno(stream_)) != 0)) {
    refuse_path("write", path_);
  }
  if (std::fclose(std::exchange(stream_, nullptr)) != 0) refuse_path("write", path_);
  if (draft_.empty()) return;
  if (std::rename(draft_.c_str(), target_.c_str()) != 0) refuse_path("write", path_);
  draft_.clear();
}

void write_whole_file(const std::string& path, std::string_view text) {
  WholeFile file(path);
  file.write(text);
  file.commit();
}

}  // namespace evaclab
