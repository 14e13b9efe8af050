#pragma once

#include <string>

#include "harness/model/document.hpp"

namespace evaclab {

/// One file that needs no network.
std::string html_page(const Document& document);

}  // namespace evaclab
