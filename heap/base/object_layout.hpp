#pragma once

#include <cstddef>

#include "heap/base/enums.hpp"
#include "heap/base/units.hpp"

namespace evaclab {

/// Our own headers, or the JVM's two kinds.
enum class Headers { Native, Standard, Compact };
constexpr auto names_of(Headers /*tag*/) { return enum_names("native", "standard", "compact"); }

/// How large objects are. Whatever exceeds our own header and 4-byte slots is padding at an
/// object's end, which nothing scans.
struct ObjectLayout {
  /// Our own references are always compressed.
  static constexpr ObjectLayout of(Headers headers, bool compressed_references = true) {
    if (headers == Headers::Native) return {};
    const Bytes header(headers == Headers::Standard ? 12 : 8);
    return {header, header + Bytes(4), Bytes(compressed_references ? 4 : 8)};
  }

  constexpr Words record_size(std::size_t references, Bytes data) const {
    return to_words(header + reference * references + data);
  }
  constexpr Words array_size(Bytes elements) const { return to_words(array_header + elements); }
  /// The most elements that an array of this size holds.
  constexpr std::size_t length_within(Bytes size, Bytes element) const {
    return size.minus_or_zero(array_header).count() / element.count();
  }

  bool operator==(const ObjectLayout&) const = default;

  Bytes header{8};
  Bytes array_header{8};
  Bytes reference{4};
};

/// The JVM keeps 32 MiB of what compressed references reach for null.
inline constexpr Bytes kLargestCompressedJvmHeap = 32_GiB - 32_MiB;

}  // namespace evaclab
