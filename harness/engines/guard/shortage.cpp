#include "harness/engines/guard/shortage.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <exception>
#include <mutex>
#include <optional>
#include <system_error>

#include "harness/support/errors.hpp"
#include "harness/support/exit_status.hpp"
#include "harness/support/values.hpp"
#include "heap/contract/settings.hpp"

namespace evaclab {
namespace {

enum class Resource { Threads, Memory, Descriptors };

std::optional<Resource> lacking_resource() {
  if (!std::current_exception()) return std::nullopt;
  try {
    throw;
  } catch (const std::bad_alloc&) {
    return Resource::Memory;
  } catch (const std::system_error& error) {
    if (error.code() == std::errc::resource_unavailable_try_again) return Resource::Threads;
    if (error.code() == std::errc::not_enough_memory) return Resource::Memory;
    if (error.code() == std::errc::too_many_files_open) return Resource::Descriptors;
  } catch (const std::runtime_error& error) {
    // TBB has no type for this.
    if (std::string_view(error.what()).starts_with("pthread_create")) return Resource::Threads;
  } catch (...) {  // NOLINT(bugprone-empty-catch)
    // Anything else is the caller's to report.
  }
  return std::nullopt;
}

std::optional<std::uint64_t> limit_on(int resource) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return std::nullopt;
  return limit.rlim_cur;
}

Bytes thread_stack_size() {
  pthread_attr_t attributes{};
  std::size_t size = 0;
  pthread_getattr_default_np(&attributes);
  pthread_attr_getstacksize(&attributes, &size);
  pthread_attr_destroy(&attributes);
  return Bytes(size);
}

/// The system gives the same error for a thread too many and for no room for its stack.
bool has_room_for_a_stack() {
  const std::size_t size = (thread_stack_size() + 1_MiB).count();
  void* const stack =
      mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return stack != MAP_FAILED && munmap(stack, size) == 0;
}

std::string memory_limit() {
  if (const auto limit = limit_on(RLIMIT_AS)) {
    return fmt::format(
        "ulimit -v allows {} of address space, and aligning a heap of any size takes {} more than "
        "the heap, though none of that is memory",
        format_bytes(Bytes(*limit)), format_bytes(kLargestHeap));
  }
  if (const auto limit = limit_on(RLIMIT_DATA)) {
    return "ulimit -d allows " + format_bytes(Bytes(*limit));
  }
  return "the system has no more to give";
}

std::string explanation(Resource lacking) {
  if (lacking == Resource::Memory) return "cannot map memory: " + memory_limit();
  if (lacking == Resource::Descriptors) {
    return fmt::format("too many open files: ulimit -n allows {}",
                       limit_on(RLIMIT_NOFILE).value_or(0));
  }
  if (!has_room_for_a_stack()) {
    return fmt::format("cannot start a thread: no room for its stack of {} (ulimit -s); {}",
                       format_bytes(thread_stack_size()), memory_limit());
  }
  const auto limit = limit_on(RLIMIT_NPROC);
  // Room for a stack may have come free since.
  const bool memory_is_limited = limit_on(RLIMIT_AS) || limit_on(RLIMIT_DATA);
  return fmt::format(
      "cannot start a thread: the user (ulimit -u, {}) or the cgroup (pids.max) may have no more; "
      "raise that limit, or lower --threads and --gc-threads{}",
      limit ? std::to_string(*limit) : "unlimited",
      memory_is_limited ? ". Or its stack found no room: " + memory_limit() : "");
}

}  // namespace

void exit_if_host_fell_short() {
  const std::optional<Resource> lacking = lacking_resource();
  if (!lacking) return;
  // Several threads may fail at once, and one message will do.
  static std::mutex speaking;
  speaking.lock();
  try {
    warn(explanation(*lacking));
  } catch (const std::bad_alloc&) {
    std::fputs("evaclab: cannot map memory: see ulimit -v and ulimit -d\n", stderr);
  }
  std::fflush(nullptr);
  _exit(static_cast<int>(ExitStatus::BadUsage));
}

void require_spare_descriptors() {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw std::system_error(errno, std::generic_category());
  for (const int end : ends) close(end);
}

void catch_shortages() {
  static const std::terminate_handler usual = std::get_terminate();
  std::set_terminate([] {
    exit_if_host_fell_short();
    usual();
  });
}

}  // namespace evaclab
