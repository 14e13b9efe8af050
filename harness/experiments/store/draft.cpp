#include "harness/experiments/store/draft.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>
#include <random>

#include "harness/support/errors.hpp"

namespace evaclab {

Draft::Draft(std::string target)
    : target_(std::move(target)),
      path_(fmt::format("{}.{:08x}.part", target_, std::random_device()())) {}

Draft::~Draft() { unlink(path_.c_str()); }

bool Draft::claim_target() const {
  // NFS cannot rename without replacing, and FAT has no links.
  if (renameat2(AT_FDCWD, path_.c_str(), AT_FDCWD, target_.c_str(), RENAME_NOREPLACE) == 0 ||
      (errno != EEXIST && link(path_.c_str(), target_.c_str()) == 0)) {
    return true;
  }
  if (errno == EEXIST) return false;
  throw UsageError(fmt::format("cannot write '{}': {}", target_, std::strerror(errno)));
}

}  // namespace evaclab
