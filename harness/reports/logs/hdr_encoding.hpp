#pragma once

#include <string>

#include "harness/statistics/histogram.hpp"

namespace evaclab {

/// HdrHistogram's compressed encoding, version 2, in base64.
std::string hdr_encoded(const Histogram& histogram);

}  // namespace evaclab
