#pragma once

namespace evaclab::platform {

/// So that a signal handler can report that the calling thread's own stack has overflowed.
/// Sanitizers bring their own.
void give_thread_a_signal_stack();

}  // namespace evaclab::platform
