#include "heap/platform/signal_stack.hpp"

#include <array>
#include <csignal>
#include <cstddef>
#include <memory>

namespace evaclab::platform {

void give_thread_a_signal_stack() {
#ifndef EVACLAB_SANITIZED
  class SignalStack {
   public:
    SignalStack() {
      const stack_t stack{.ss_sp = memory_->data(), .ss_size = memory_->size()};
      sigaltstack(&stack, nullptr);
    }
    ~SignalStack() {
      const stack_t none{.ss_flags = SS_DISABLE};
      sigaltstack(&none, nullptr);
    }

   private:
    using Memory = std::array<std::byte, 32768>;
    std::unique_ptr<Memory> memory_ = std::make_unique_for_overwrite<Memory>();
  };
  thread_local const SignalStack stack;
#endif
}

}  // namespace evaclab::platform
