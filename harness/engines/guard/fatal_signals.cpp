#include "harness/engines/guard/fatal_signals.hpp"

#include <dlfcn.h>
#include <execinfo.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <boost/core/demangle.hpp>
#include <csignal>
#include <cstring>
#include <tuple>

#include "harness/support/exit_status.hpp"
#include "heap/platform/signal_stack.hpp"

namespace evaclab {
namespace {

#ifdef EVACLAB_SANITIZED
constexpr std::array<int, 0> kFatalSignals = {};
#else
constexpr std::array kFatalSignals = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};
#endif

/// The handler and the kernel's trampoline.
constexpr std::size_t kHandlerFrames = 2;

struct CrashSite {
  std::atomic_flag claimed;
  std::atomic<bool> complete;
  int signal;
  const void* address;
  std::array<char, 16> thread;
  std::array<void*, kHandlerFrames + 12> frames;
  std::size_t depth;
} crash_site;

void on_fatal_signal(int signal, siginfo_t* info, void* /*context*/) {
  if (!crash_site.claimed.test_and_set()) {
    crash_site.signal = signal;
    crash_site.address = info->si_code > 0 ? info->si_addr : nullptr;
    prctl(PR_GET_NAME, crash_site.thread.data());
    crash_site.depth = static_cast<std::size_t>(
        backtrace(crash_site.frames.data(), static_cast<int>(crash_site.frames.size())));
    crash_site.complete = true;
  }
  for (int seconds = 0; seconds < 60; ++seconds) sleep(1);
  constexpr std::string_view kLastWords = "evaclab: crashed, and could not write the result\n";
  std::ignore = write(STDERR_FILENO, kLastWords.data(), kLastWords.size());
  _exit(static_cast<int>(ExitStatus::Broken));
}

std::string describe_frame(const void* address) {
  Dl_info place{};
  if (dladdr(address, &place) == 0) return fmt::format("{}", address);
  return fmt::format("{}+{:#x} {}", place.dli_fname,
                     static_cast<const char*>(address) - static_cast<const char*>(place.dli_fbase),
                     place.dli_sname == nullptr ? "" : boost::core::demangle(place.dli_sname));
}

}  // namespace

FatalSignals::FatalSignals() {
  // The first call loads the unwinder, which a handler must not do.
  backtrace(crash_site.frames.data(), 1);
  platform::give_thread_a_signal_stack();
  struct sigaction action{};
  action.sa_sigaction = on_fatal_signal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (const int signal : kFatalSignals) sigaction(signal, &action, nullptr);
}

FatalSignals::~FatalSignals() {
  for (const int signal : kFatalSignals) std::signal(signal, SIG_DFL);
}

std::optional<std::string> FatalSignals::crash() {
  if (!crash_site.complete) return std::nullopt;
  std::string text = fmt::format("SIG{} ({}) on thread '{}'", sigabbrev_np(crash_site.signal),
                                 strsignal(crash_site.signal), crash_site.thread.data());
  if (crash_site.address != nullptr) text += fmt::format(" at address {}", crash_site.address);
  for (std::size_t i = kHandlerFrames; i < crash_site.depth; ++i) {
    text += "\n  " + describe_frame(crash_site.frames[i]);
  }
  return text;
}

}  // namespace evaclab
