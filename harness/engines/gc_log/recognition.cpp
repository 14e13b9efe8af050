#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <fstream>

#include "harness/engines/gc_log/gc_log.hpp"
#include "harness/support/strings.hpp"

namespace evaclab {
namespace {

constexpr std::size_t kPeek = 64;

/// Leaves the bytes in the pipe.
std::string start_of_pipe(const std::string& path) {
  std::string start(kPeek, '\0');
  std::array<int, 2> copy{};
  if (pipe(copy.data()) != 0) return "";
  const int source = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const ssize_t count = tee(source, copy[1], kPeek, 0) > 0 ? read(copy[0], start.data(), kPeek) : 0;
  for (const int descriptor : {source, copy[0], copy[1]}) close(descriptor);
  start.resize(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  return start;
}

std::string start_of(const std::string& path) {
  std::error_code absent;
  // A named pipe that is opened and closed again loses what it held.
  if (std::filesystem::is_fifo(path, absent) && path.starts_with("/dev/"))
    return start_of_pipe(path);
  if (!std::filesystem::is_regular_file(path, absent)) return "";
  std::string start(kPeek, '\0');
  start.resize(static_cast<std::size_t>(std::ifstream(path).read(start.data(), kPeek).gcount()));
  return start;
}

}  // namespace

bool may_be_gc_log(const std::string& path) {
  if (std::error_code absent; std::filesystem::is_directory(path, absent)) return false;
  const std::string start = start_of(path == "-" ? "/dev/stdin" : path);
  if (start.starts_with(R"({"log":)")) return true;
  return !trimmed(start).starts_with('{') && !path.ends_with(".json");
}

}  // namespace evaclab
