#include "heap/base/check.hpp"

#include <fmt/core.h>

namespace evaclab {

void fail(std::string_view what, std::source_location where) {
  throw Corruption(fmt::format("{} ({}:{})", what, where.file_name(), where.line()));
}

}  // namespace evaclab
