#include "heap/platform/virtual_memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <memory>
#include <system_error>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

namespace evaclab::platform {
namespace {

Bytes page_size() { return Bytes(static_cast<std::uint64_t>(getpagesize())); }

Bytes whole_pages(Bytes size) {
  return page_size() * ((size + page_size() - Bytes(1)).count() / page_size().count());
}

void require_mapped(bool succeeded) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), "cannot map memory");
}

}  // namespace

VirtualMemory::VirtualMemory(Bytes size, Bytes alignment) : size_(whole_pages(size)) {
  const std::size_t reserved = (size_ + whole_pages(alignment)).count();
  void* const reservation =
      mmap(nullptr, reserved, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  require_mapped(reservation != MAP_FAILED);

  start_ = reservation;
  std::size_t from_start = reserved;
  std::align(alignment.count(), size_.count(), start_, from_start);
  if (from_start < reserved) munmap(reservation, reserved - from_start);
  munmap(as<std::byte>() + size_.count(), from_start - size_.count());
  require_mapped(mprotect(start_, size_.count(), PROT_READ | PROT_WRITE) == 0);
}

VirtualMemory::~VirtualMemory() {
  unpoison(start_, size_);
  munmap(start_, size_.count());
}

void VirtualMemory::prefer_huge_pages() { madvise(start_, size_.count(), MADV_HUGEPAGE); }

void VirtualMemory::touch(Bytes offset, Bytes length) {
  const Bytes stride = page_size();
  for (Bytes at = offset; at < offset + length; at += stride) as<volatile char>()[at.count()] = 0;
}

void VirtualMemory::guard(Bytes length) {
  if (length >= page_size()) require_mapped(mprotect(start_, length.count(), PROT_NONE) == 0);
}

void VirtualMemory::discard() { madvise(start_, size_.count(), MADV_DONTNEED); }

#ifdef __SANITIZE_ADDRESS__
void poison(const void* start, Bytes length) { __asan_poison_memory_region(start, length.count()); }
void unpoison(const void* start, Bytes length) {
  __asan_unpoison_memory_region(start, length.count());
}
#else
void poison(const void* /*start*/, Bytes /*length*/) {}
void unpoison(const void* /*start*/, Bytes /*length*/) {}
#endif

}  // namespace evaclab::platform
