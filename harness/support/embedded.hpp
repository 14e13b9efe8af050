#pragma once

#include <span>
#include <string_view>

namespace evaclab {

/// A file that `evaclab_embed` compiled into the program.
struct EmbeddedFile {
  std::string_view name;
  std::string_view contents;
};

}  // namespace evaclab
