#pragma once

#include <cstddef>

#include "heap/base/units.hpp"

namespace evaclab::platform {

/// Zero-filled memory of its own mapping, backed by pages as it is touched.
class VirtualMemory {
 public:
  /// Throws `std::system_error` if the address space is refused.
  explicit VirtualMemory(Bytes size, Bytes alignment = Bytes(1));
  VirtualMemory(const VirtualMemory&) = delete;
  VirtualMemory& operator=(const VirtualMemory&) = delete;
  ~VirtualMemory();

  template <class T>
  T* as() const {
    return static_cast<T*>(start_);
  }
  Bytes size() const { return size_; }

  void prefer_huge_pages();
  void touch(Bytes offset, Bytes length);
  /// Makes the first bytes fault when accessed.
  void guard(Bytes length);
  /// Zeroes everything by giving the pages back.
  void discard();

 private:
  void* start_ = nullptr;
  Bytes size_;
};

/// Under AddressSanitizer, makes access to the range an error, or legal again.
void poison(const void* start, Bytes length);
void unpoison(const void* start, Bytes length);

}  // namespace evaclab::platform
