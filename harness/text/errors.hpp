#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace evaclab {

/// Bad usage or input, or an output that cannot be written. The program prints it and exits 2.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// "unknown KIND 'NAME'; did you mean 'NEAREST'?"
std::string unknown_name(std::string_view kind, std::string_view name,
                         const std::vector<std::string>& known);

/// Prints "evaclab: TEXT" on stderr.
void warn(std::string_view text);

}  // namespace evaclab
