#include "harness/engines/jvm/twin_report.hpp"

#include <sstream>

namespace evaclab::java {

void TwinReport::read(const std::string& line) {
  std::string key;
  std::uint64_t number = 0;
  std::uint64_t count = 0;
  std::istringstream(line) >> key >> number >> count;
  const Duration time(number);
  if (key == "load") load_start = Clock::time_point(time);
  if (key == "end") end = Clock::time_point(time);
  if (key == "served") served.record(time, count);
  if (key == "followed-up") followed_up.record(time, count);
  if (key == "missed") missed.record(time, count);
  if (key == "allocated") allocated = Bytes(number);
  if (key == "checksum") checksum = number;
}

}  // namespace evaclab::java
