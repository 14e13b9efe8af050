#pragma once

#include <sys/types.h>

#include <map>
#include <optional>
#include <string>

#include "heap/base/units.hpp"

namespace evaclab::java {

/// The CPU time of a JVM's collector threads, by the kernel's count. A thread that ends keeps its
/// last reading, so the total is as fresh as the calls of `update` are frequent.
class GcCpuMeter {
 public:
  explicit GcCpuMeter(pid_t process);

  void update();
  /// Absent until one of those threads has been seen.
  std::optional<Duration> total() const;

 private:
  void find_threads();

  std::string folder_;
  /// By the folder of each thread.
  std::map<std::string, Duration> collectors_;
  std::map<std::string, unsigned> times_passed_over_;
  unsigned updates_ = 0;
};

}  // namespace evaclab::java
