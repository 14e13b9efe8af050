#pragma once

#include <bit>
#include <chrono>
#include <compare>
#include <cstddef>
#include <cstdint>

namespace evaclab {

/// A non-negative amount that mixes only with amounts of its own unit.
template <class Unit>
class Quantity {
 public:
  constexpr Quantity() = default;
  constexpr explicit Quantity(std::uint64_t count) : count_(count) {}

  constexpr std::uint64_t count() const { return count_; }
  constexpr double as_double() const { return static_cast<double>(count_); }
  constexpr bool is_zero() const { return count_ == 0; }

  /// Rounds down. The factor must not be negative.
  constexpr Quantity scaled(double factor) const {
    return Quantity(static_cast<std::uint64_t>(as_double() * factor));
  }
  constexpr Quantity minus_or_zero(Quantity other) const {
    return Quantity(count_ > other.count_ ? count_ - other.count_ : 0);
  }

  constexpr Quantity& operator+=(Quantity other) { return *this = *this + other; }
  constexpr Quantity& operator-=(Quantity other) { return *this = *this - other; }
  constexpr Quantity operator+(Quantity other) const { return Quantity(count_ + other.count_); }
  constexpr Quantity operator-(Quantity other) const { return Quantity(count_ - other.count_); }
  constexpr Quantity operator*(std::uint64_t times) const { return Quantity(count_ * times); }
  constexpr Quantity operator/(std::uint64_t parts) const { return Quantity(count_ / parts); }
  constexpr double operator/(Quantity whole) const { return as_double() / whole.as_double(); }
  constexpr auto operator<=>(const Quantity&) const = default;

 private:
  std::uint64_t count_ = 0;
};

using Bytes = Quantity<struct BytesUnit>;
using Words = Quantity<struct WordsUnit>;
using RegionCount = Quantity<struct RegionsUnit>;
/// Young cycles survived. Objects reach `kOldestAge`; a threshold of `kNeverTenure` is beyond all.
using Age = Quantity<struct AgeUnit>;

inline constexpr Bytes kWordSize{8};
inline constexpr Age kOldestAge{15};
inline constexpr Age kNeverTenure{16};

constexpr Bytes to_bytes(Words words) { return kWordSize * words.count(); }
/// Rounds up.
constexpr Words to_words(Bytes bytes) {
  return Words((bytes.count() + kWordSize.count() - 1) / kWordSize.count());
}

constexpr Bytes operator""_KiB(unsigned long long count) { return Bytes(count << 10U); }
constexpr Bytes operator""_MiB(unsigned long long count) { return Bytes(count << 20U); }
constexpr Bytes operator""_GiB(unsigned long long count) { return Bytes(count << 30U); }

/// A region's position in the heap, never its position in a sorted list.
enum class RegionId : std::uint32_t {};

constexpr std::size_t index_of(RegionId id) { return static_cast<std::size_t>(id); }
constexpr RegionId operator+(RegionId id, RegionCount step) {
  return static_cast<RegionId>(index_of(id) + step.count());
}

/// A power of two. Conversions name the way they round.
class RegionSize {
 public:
  constexpr RegionSize() = default;
  constexpr explicit RegionSize(Bytes size) : size_(size) {}

  constexpr Bytes bytes() const { return size_; }
  constexpr Words words() const { return to_words(size_); }
  constexpr RegionCount floor(Bytes bytes) const {
    return RegionCount(bytes.count() >> std::countr_zero(size_.count()));
  }
  constexpr RegionCount ceil(Bytes bytes) const { return floor(bytes + size_ - Bytes(1)); }
  constexpr Bytes operator*(RegionCount regions) const { return size_ * regions.count(); }

 private:
  Bytes size_ = 256_KiB;
};

using Duration = std::chrono::nanoseconds;
/// A reading of the platform's clock, real or simulated. Only differences have a meaning.
using Instant = std::chrono::time_point<struct PlatformClock, Duration>;

constexpr double to_seconds(Duration duration) {
  return std::chrono::duration<double>(duration).count();
}
constexpr Duration from_seconds(double seconds) {
  return std::chrono::round<Duration>(std::chrono::duration<double>(seconds));
}

}  // namespace evaclab
