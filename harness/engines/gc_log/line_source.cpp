#include "harness/engines/gc_log/line_source.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#include "harness/support/errors.hpp"

namespace evaclab::jvm_log {

LineSource::LineSource(const std::string& path)
    : path_(path), file_(nullptr, gzclose), buffer_(4 * kLongestLine.count()) {
  std::error_code absent;
  if (std::filesystem::is_character_file(path, absent)) {
    throw UsageError(fmt::format("cannot read {}: it is a device", path));
  }
  file_.reset(path == "-" ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path.c_str(), "rbe"));
  if (!file_) throw UsageError(fmt::format("cannot read {}: {}", path, std::strerror(errno)));
  gzbuffer(file_.get(), static_cast<unsigned>(kLongestLine.count()));
}

std::optional<Text> LineSource::next() {
  bool too_long = false;
  std::size_t end = 0;
  while ((end = unread_.find('\n')) == Text::npos) {
    if (unread_.size() > kLongestLine.count()) {
      too_long = true;
      unread_ = {};
    }
    if (refill()) continue;
    if (unread_.empty() && !too_long) return std::nullopt;
    end = unread_.size();
    break;
  }
  const Text line = unread_.substr(0, end);
  unread_.remove_prefix(std::min(end + 1, unread_.size()));
  return too_long || line.size() > kLongestLine.count() ? "?" : line;
}

bool LineSource::refill() {
  const std::size_t kept = unread_.size();
  if (kept > 0) std::memmove(buffer_.data(), unread_.data(), kept);
  char* const fresh = buffer_.data() + kept;
  // A gzip file that is cut short ends like any other cut log.
  const int count = gzread(file_.get(), fresh, static_cast<unsigned>(buffer_.size() - kept));
  if (count < 0) {
    int code = 0;
    // The library puts the path before its message.
    const Text message = gzerror(file_.get(), &code);
    throw UsageError(
        fmt::format("cannot read {}: {}", path_, message.substr(message.rfind(": ") + 2)));
  }
  // A log is ASCII. Zeros are the hole that `copytruncate` leaves, or the other half of UTF-16.
  char* end = fresh + count;
  if (has(Text(fresh, end), Text("\0", 1))) end = std::remove(fresh, end, '\0');
  if (!has(Text(fresh, end), "\n")) std::replace(fresh, end, '\r', '\n');
  unread_ = Text(buffer_.data(), end);
  return count > 0;
}

}  // namespace evaclab::jvm_log
