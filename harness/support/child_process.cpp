#include "harness/support/child_process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <utility>

#include "harness/support/errors.hpp"

namespace evaclab {
namespace {

constexpr std::size_t kOutputKept = 16384;

[[noreturn]] void become(char* const* arguments, int output, pid_t parent) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(kCannotExecute);
  // In a group of its own, Ctrl-C reaches only the parent, which decides what becomes of the run.
  setpgid(0, 0);
  // The parent's standard streams may be closed, so that these descriptors have their numbers.
  dup2(output, STDERR_FILENO);
  fcntl(STDERR_FILENO, F_SETFD, 0);
  if (output != STDERR_FILENO) close(output);
  dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
  execv(arguments[0], arguments);
  std::perror(arguments[0]);
  _exit(kCannotExecute);
}

std::string first_line_of(const std::filesystem::path& file) {
  std::string line;
  std::getline(std::ifstream(file), line);
  return line;
}

/// As the kernel sees them, since a process that is stuck cannot be asked.
std::string describe_tasks(pid_t process) {
  std::string text;
  std::error_code gone;
  for (const auto& task :
       std::filesystem::directory_iterator(fmt::format("/proc/{}/task", process), gone)) {
    const std::string stat = first_line_of(task.path() / "stat");
    const std::size_t name_end = stat.rfind(')');
    if (name_end == std::string::npos) continue;
    const std::string state = stat[name_end + 2] == 'R'
                                  ? "running"
                                  : "waiting in " + first_line_of(task.path() / "wchan");
    text += fmt::format("thread {}: {}\n", stat.substr(0, name_end + 1), state);
  }
  return text;
}

}  // namespace

std::vector<char*> argument_vector(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

ChildProcess::ChildProcess(std::vector<std::string> arguments, Duration time_limit)
    : time_limit_(time_limit) {
  const std::vector<char*> pointers = argument_vector(arguments);
  // An inherited SIG_IGN would discard the exit status.
  std::signal(SIGCHLD, SIG_DFL);
  std::array<int, 2> ends{};
  const pid_t parent = getpid();
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw UsageError(fmt::format("cannot start a run: {} (see ulimit -n, or lower --jobs)",
                                 std::strerror(errno)));
  }
  const pid_t child = fork();
  if (child < 0) {
    const std::string cause = errno == EAGAIN
                                  ? "too many processes (see ulimit -u, or lower --jobs)"
                                  : std::strerror(errno);
    std::ranges::for_each(ends, close);
    throw UsageError("cannot start a run: " + cause);
  }
  if (child == 0) become(pointers.data(), ends[1], parent);
  close(ends[1]);
  id_ = child;
  pipe_ = ends[0];
  fcntl(pipe_, F_SETFL, O_NONBLOCK);
}

ChildProcess::~ChildProcess() {
  if (pipe_ >= 0) close(pipe_);
  if (!id_) return;
  kill(*id_, SIGKILL);
  waitpid(*id_, nullptr, 0);
}

std::optional<ProcessExit> ChildProcess::check() {
  int status = 0;
  const bool ended = waitpid(*id_, &status, WNOHANG) > 0;
  read_output();
  exit_.elapsed = std::chrono::steady_clock::now() - started_;
  if (!ended) {
    if (exit_.elapsed > time_limit_ && !exit_.stuck_threads) {
      exit_.stuck_threads = describe_tasks(*id_);
      kill(*id_, SIGKILL);
    }
    return std::nullopt;
  }
  id_.reset();
  if (WIFEXITED(status)) exit_.status = WEXITSTATUS(status);
  if (WIFSIGNALED(status)) exit_.signal = WTERMSIG(status);
  return exit_;
}

void ChildProcess::read_output() {
  if (pipe_ < 0) return;
  // One read empties a pipe of the usual capacity, and a flood cannot starve the deadline.
  std::array<char, 65536> buffer{};
  const ssize_t size = read(pipe_, buffer.data(), buffer.size());
  if (size == 0) close(std::exchange(pipe_, -1));
  if (size <= 0) return;
  std::string& output = exit_.output;
  output.append(buffer.data(), static_cast<std::size_t>(size));
  output.erase(0, output.size() - std::min(output.size(), kOutputKept));
}

void ChildProcess::await_any(std::span<const ChildProcess* const> processes, Duration longest) {
  std::vector<pollfd> pipes;
  for (const ChildProcess* process : processes) {
    pipes.push_back({.fd = process->pipe_, .events = POLLIN});
    // A process closes its pipe a moment before it can be reaped.
    if (process->pipe_ < 0) longest = std::min<Duration>(longest, std::chrono::milliseconds(2));
  }
  const auto timeout = std::chrono::ceil<std::chrono::milliseconds>(longest);
  poll(pipes.data(), pipes.size(), static_cast<int>(timeout.count()));
}

}  // namespace evaclab
