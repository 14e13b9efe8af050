#include "harness/reports/logs/log_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <tuple>

#include "harness/support/errors.hpp"

namespace evaclab {

LogFile::~LogFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

void LogFile::flush() {
  if (descriptor_ < 0) {
    descriptor_ = path_ == "-"
                      ? ::dup(STDOUT_FILENO)
                      : ::open(path_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor_ < 0) fail(0);
  }
  for (std::size_t written = 0; written < pending_.size();) {
    const ssize_t count = ::write(descriptor_, &pending_[written], pending_.size() - written);
    if (count >= 0) {
      written += static_cast<std::size_t>(count);
    } else if (errno != EINTR) {
      fail(written);
    }
  }
  pending_.clear();
}

void LogFile::fail(std::size_t written) {
  const std::string cause = std::generic_category().message(errno);
  if (written > 0) {
    // A pipe cannot take anything back, and the error to report is the first one either way.
    std::ignore =
        ::ftruncate(descriptor_, ::lseek(descriptor_, -static_cast<off_t>(written), SEEK_CUR));
  }
  throw UsageError(fmt::format("cannot write '{}': {}; the log keeps what was written until then",
                               path_, cause));
}

}  // namespace evaclab
