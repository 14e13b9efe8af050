#include "harness/engines/jvm/kept_process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <utility>

#include "harness/support/child_process.hpp"
#include "harness/support/errors.hpp"

namespace evaclab::java {
namespace {

/// The keeper's end of the line, after the three standard streams.
constexpr int kKeeperLine = 3;

[[noreturn]] void become_program(char* const* arguments, pid_t keeper) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != keeper) _exit(kCannotExecute);
  setpgid(0, 0);
  std::signal(SIGPIPE, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  execv(arguments[0], arguments);
  std::perror(arguments[0]);
  _exit(kCannotExecute);
}

/// The keeper holds none of evaclab's files open, and the program inherits none.
void arrange_descriptors(int line, int output) {
  // Either may have the number of a standard stream that evaclab was started without.
  line = fcntl(line, F_DUPFD, kKeeperLine + 1);
  output = fcntl(output, F_DUPFD, kKeeperLine + 1);
  close(STDIN_FILENO);
  open("/dev/null", O_RDONLY);
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  dup3(line, kKeeperLine, O_CLOEXEC);
  closefrom(kKeeperLine + 1);
}

/// Passes signals on until the program ends. If evaclab hangs up, it ends at once.
Departure await_departure(pid_t program) {
  sigset_t child_signal;
  sigemptyset(&child_signal);
  sigaddset(&child_signal, SIGCHLD);
  std::array<pollfd, 2> news{
      {{kKeeperLine, POLLIN, 0}, {signalfd(-1, &child_signal, SFD_NONBLOCK), POLLIN, 0}}};
  for (;;) {
    int status = 0;
    rusage usage{};
    const pid_t ended = wait4(-1, &status, WNOHANG, &usage);
    if (ended == program) {
      return {.status = WIFEXITED(status) ? std::optional(WEXITSTATUS(status)) : std::nullopt,
              .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0,
              .time = Clock::now(),
              .peak_rss = 1_KiB * static_cast<std::uint64_t>(usage.ru_maxrss)};
    }
    if (ended > 0 || poll(news.data(), news.size(), -1) <= 0) continue;
    if (signalfd_siginfo heard{}; read(news[1].fd, &heard, sizeof heard) > 0) continue;
    int signal = SIGKILL;
    if (read(kKeeperLine, &signal, sizeof signal) <= 0) news[0].fd = -1;
    if (signal == SIGKILL) kill(program, signal);
    kill(-program, signal);
  }
}

/// The children of each one that dies become the keeper's in turn. One that has become another
/// user's, as through sudo, cannot be ended, and is not waited for.
void end_orphans() {
  const std::string list = fmt::format("/proc/self/task/{}/children", getpid());
  for (bool ended_any = true; std::exchange(ended_any, false);) {
    std::ifstream orphans(list);
    for (pid_t orphan = 0; orphans >> orphan;) {
      kill(-orphan, SIGKILL);
      if (kill(orphan, SIGKILL) == 0 && waitpid(orphan, nullptr, 0) == orphan) ended_any = true;
    }
  }
}

[[noreturn]] void become_keeper(char* const* arguments, int line, int output) {
  // Whatever is aimed at evaclab or its group must leave the keeper to clear up.
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, nullptr);
  setpgid(0, 0);
  prctl(PR_SET_NAME, "jvm-keeper");
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  arrange_descriptors(line, output);

  const pid_t keeper = getpid();
  const pid_t program = fork();
  if (program == 0) become_program(arguments, keeper);
  Departure departure{.status = kCannotExecute, .time = Clock::now()};
  if (program < 0) {
    std::perror("cannot start a process");
  } else {
    setpgid(program, program);
    departure = await_departure(program);
    kill(-program, SIGKILL);
    end_orphans();
  }
  send(kKeeperLine, &departure, sizeof departure, MSG_NOSIGNAL);
  _exit(0);
}

}  // namespace

KeptProcess::KeptProcess(std::vector<std::string> arguments,
                         const std::vector<std::string>& hidden_variables, OnOutput on_output)
    : on_output_(std::move(on_output)) {
  const std::vector<char*> pointers = argument_vector(arguments);
  // An inherited SIG_IGN would discard the exit status.
  std::signal(SIGCHLD, SIG_DFL);

  std::array<int, 2> line{-1, -1};
  std::array<int, 2> output{-1, -1};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, line.data()) == 0 &&
      pipe2(output.data(), O_CLOEXEC) == 0) {
    keeper_ = fork();
  }
  if (keeper_ < 0) {
    const std::string cause = std::strerror(errno);
    for (const int end : {line[0], line[1], output[0], output[1]}) close(end);
    throw UsageError("cannot start java: " + cause);
  }
  if (keeper_ == 0) {
    for (const std::string& name : hidden_variables) unsetenv(name.c_str());
    become_keeper(pointers.data(), line[1], output[1]);
  }
  close(line[1]);
  close(output[1]);
  line_ = line[0];
  output_ = output[0];
  fcntl(output_, F_SETFL, O_NONBLOCK);
}

KeptProcess::~KeptProcess() {
  close(line_);
  close(output_);
  while (waitpid(keeper_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

std::optional<Departure> KeptProcess::wait_until(Clock::time_point deadline) {
  while (!departure_) {
    const Duration left = std::max<Duration>(deadline - Clock::now(), {});
    const timespec timeout{left / std::chrono::seconds(1),
                           (left % std::chrono::seconds(1)).count()};
    std::array<pollfd, 2> news{{{line_, POLLIN, 0}, {output_, POLLIN, 0}}};
    ppoll(news.data(), news.size(), &timeout, nullptr);
    if (news[0].revents != 0) {
      // A keeper that is killed says nothing, and takes the program with it.
      departure_ = {.signal = SIGKILL, .time = Clock::now()};
      // Signals that came too late for the keeper make the first attempt fail.
      while (recv(line_, &*departure_, sizeof(Departure), 0) < 0 && errno == ECONNRESET) {
      }
      while (pass_on_output()) {
      }
    } else if (!pass_on_output() || Clock::now() >= deadline) {
      break;
    }
  }
  return departure_;
}

void KeptProcess::signal(int number) const { send(line_, &number, sizeof number, MSG_NOSIGNAL); }

bool KeptProcess::pass_on_output() {
  std::array<char, 65536> buffer;
  const ssize_t size = read(output_, buffer.data(), buffer.size());
  if (size > 0) on_output_({buffer.data(), static_cast<std::size_t>(size)});
  return size > 0;
}

}  // namespace evaclab::java
