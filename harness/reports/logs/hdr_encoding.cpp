#include "harness/reports/logs/hdr_encoding.hpp"

#include <zlib.h>

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <new>
#include <vector>

namespace evaclab {
namespace {

using Octets = std::vector<std::uint8_t>;

constexpr std::uint32_t kEncodingCookie = 0x1c849313;
constexpr std::uint32_t kCompressionCookie = 0x1c849314;
constexpr std::uint32_t kSignificantDigits = 3;
/// Readers add intervals to a histogram of the first one's range, so all get a generous one.
constexpr Duration kLeastRange = std::chrono::hours(24);

template <class Unsigned>
void put_big_endian(Octets& out, Unsigned value) {
  for (std::size_t byte = sizeof value; byte-- > 0;) {
    out.push_back(static_cast<std::uint8_t>(value >> (8 * byte)));
  }
}

/// LEB128. The format departs from it only at 2^56, which no count reaches.
void put_varint(Octets& out, std::uint64_t value) {
  for (; value >= 0x80; value >>= 7U) out.push_back(static_cast<std::uint8_t>(value | 0x80U));
  out.push_back(static_cast<std::uint8_t>(value));
}

/// In ZigZag, n is 2n and -n is 2n - 1. A run of n zeros is written as -n.
Octets packed_counts(std::span<const std::uint64_t> counts) {
  Octets out;
  std::uint64_t zeros = 0;
  for (const std::uint64_t count : counts) {
    if (count == 0) {
      ++zeros;
      continue;
    }
    if (zeros > 0) put_varint(out, 2 * zeros - 1);
    zeros = 0;
    put_varint(out, 2 * count);
  }
  return out;
}

Octets with_header(const Histogram& histogram) {
  const Octets counts = packed_counts(histogram.counts());
  Octets out;
  put_big_endian(out, kEncodingCookie);
  put_big_endian(out, static_cast<std::uint32_t>(counts.size()));
  put_big_endian(out, std::uint32_t{0});  // Index offset.
  put_big_endian(out, kSignificantDigits);
  put_big_endian(out, std::uint64_t{1});  // Lowest value.
  put_big_endian(out, static_cast<std::uint64_t>(std::max(kLeastRange, histogram.max()).count()));
  put_big_endian(out, std::bit_cast<std::uint64_t>(1.0));  // Conversion ratio.
  out.insert(out.end(), counts.begin(), counts.end());
  return out;
}

Octets compressed(const Octets& plain) {
  uLongf size = compressBound(plain.size());
  Octets deflated(size);
  if (compress(deflated.data(), &size, plain.data(), plain.size()) != Z_OK) throw std::bad_alloc();
  deflated.resize(size);
  Octets out;
  put_big_endian(out, kCompressionCookie);
  put_big_endian(out, static_cast<std::uint32_t>(size));
  out.insert(out.end(), deflated.begin(), deflated.end());
  return out;
}

std::string base64(const Octets& octets) {
  namespace iterators = boost::archive::iterators;
  using Digits =
      iterators::base64_from_binary<iterators::transform_width<Octets::const_iterator, 6, 8>>;
  return std::string(Digits(octets.begin()), Digits(octets.end()))
      .append((3 - octets.size() % 3) % 3, '=');
}

}  // namespace

std::string hdr_encoded(const Histogram& histogram) {
  return base64(compressed(with_header(histogram)));
}

}  // namespace evaclab
