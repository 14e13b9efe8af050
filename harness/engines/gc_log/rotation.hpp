#pragma once

#include <string>
#include <vector>

namespace evaclab::jvm_log {

/// The files of a rotated set from the earliest, by what they hold, since their names wrap around.
/// A pipe cannot be read twice, so a list with one stays as it is.
std::vector<std::string> in_order_written(std::vector<std::string> paths);

}  // namespace evaclab::jvm_log
