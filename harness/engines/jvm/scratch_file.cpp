#include "harness/engines/jvm/scratch_file.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstring>

#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"

namespace evaclab::java {

ScratchFile::ScratchFile() : descriptor_(open_nameless_file()) {
  if (descriptor_ >= 0) return;
  const std::string cause = std::strerror(errno);
  throw UsageError(fmt::format("cannot make a file for the JVM's log in '{}' (TMPDIR): {}",
                               temporary_root(), cause));
}

ScratchFile::~ScratchFile() { close(descriptor_); }

std::string ScratchFile::path() const {
  return fmt::format("/proc/{}/fd/{}", getpid(), descriptor_);
}

std::size_t ScratchFile::size() const {
  struct stat facts{};
  fstat(descriptor_, &facts);
  return static_cast<std::size_t>(facts.st_size);
}

std::optional<std::string> ScratchFile::next_line() {
  std::size_t end = 0;
  while ((end = unread_.find('\n')) == std::string::npos) {
    std::array<char, 4096> block;
    const ssize_t size = read(descriptor_, block.data(), block.size());
    if (size <= 0) return std::nullopt;
    unread_.append(block.data(), static_cast<std::size_t>(size));
  }
  std::string line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  return line;
}

}  // namespace evaclab::java
