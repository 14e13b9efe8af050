#include "heap/platform/simulated/fiber.hpp"

#include <cxxabi.h>
#include <fmt/core.h>

#include <boost/context/protected_fixedsize_stack.hpp>
#include <utility>

#include "heap/base/units.hpp"

namespace evaclab::platform {
namespace {

/// Only the pages that are used take memory. Below the size of a huge page, that stays true.
constexpr Bytes kStackSize = 1_MiB;

double in_seconds(Ticks time) { return std::chrono::duration<double>(time).count(); }

std::string describe_wait(const Fiber::Wait& wait) {
  std::string text = wait.what;
  if (wait.culprit != nullptr && *wait.culprit != nullptr) text += " " + (*wait.culprit)->name;
  if (wait.deadline != kNever) text += fmt::format(" until {:.6f} s", in_seconds(wait.deadline));
  return text;
}

}  // namespace

Coroutine::Coroutine(std::function<void()> body)
    : runtime_exceptions_(*reinterpret_cast<ExceptionsInFlight*>(abi::__cxa_get_globals())),
      self_(std::allocator_arg, boost::context::protected_fixedsize_stack(kStackSize.count()),
            [this, body = std::move(body)](boost::context::fiber&& owner) {
              owner_ = std::move(owner);
              body();
              return std::move(owner_);
            }) {}

void Coroutine::resume() {
  std::swap(runtime_exceptions_, exceptions_);
  self_ = std::move(self_).resume();
  std::swap(runtime_exceptions_, exceptions_);
}

std::string Fiber::describe() const {
  const std::string doing = state == State::Blocked  ? describe_wait(wait)
                            : state == State::OnCore ? "running"
                                                     : "ready to run";
  return fmt::format("{}: {}; last ran at {:.6f} s, {:.6f} s of CPU", name, doing,
                     in_seconds(clock), in_seconds(cpu_time));
}

}  // namespace evaclab::platform
