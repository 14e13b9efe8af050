#include "harness/engines/measure/huge_pages.hpp"

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <sstream>
#include <string>

#include "heap/base/units.hpp"

namespace evaclab {

std::optional<double> huge_page_share(std::span<const std::byte> memory) {
  const auto first = reinterpret_cast<std::uintptr_t>(memory.data());
  const Bytes start(first);
  const Bytes end(first + memory.size());
  std::optional<Bytes> huge;
  Bytes overlap;
  std::ifstream mappings("/proc/self/smaps");
  for (std::string line; std::getline(mappings, line);) {
    std::istringstream words(line);
    std::string key;
    words >> key;
    if (const std::size_t dash = key.find('-'); dash != std::string::npos && !key.ends_with(':')) {
      const Bytes from(std::stoull(key, nullptr, 16));
      const Bytes to(std::stoull(key.substr(dash + 1), nullptr, 16));
      overlap = std::min(to, end).minus_or_zero(std::max(from, start));
    } else if (std::uint64_t kibibytes = 0; key == "AnonHugePages:" && words >> kibibytes) {
      // The kernel may have merged a neighbour into the mapping.
      huge = huge.value_or(Bytes()) + std::min(overlap, 1_KiB * kibibytes);
    }
  }
  return huge ? std::optional(*huge / (end - start)) : std::nullopt;
}

}  // namespace evaclab
