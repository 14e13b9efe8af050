#pragma once

namespace evaclab {

/// If the exception being handled says that the host refused a thread, native memory or a file
/// descriptor, names the limit that is to blame and exits with `BadUsage`. Otherwise it returns.
/// Any thread may call it. Nothing is wound down, since that takes threads and memory too.
void exit_if_host_fell_short();

/// Does the same for exceptions that nothing catches, as on the threads of TBB.
void catch_shortages();

/// Throws `std::system_error` unless there are file descriptors left to write a result with.
void require_spare_descriptors();

}  // namespace evaclab
