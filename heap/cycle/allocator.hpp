#pragma once

#include "heap/cycle/collector.hpp"

namespace evaclab {

/// A mutator's slow paths that may poll: pauses, pacing, new TLABs and large objects.
class Allocator {
 public:
  Allocator(Collector& collector, MutatorThread& thread) : collector_(collector), thread_(thread) {}

  void poll();
  /// Whether the TLAB now has that much room; false if the heap is out of memory.
  bool make_room(Words size);
  /// Whether the object is now the thread's `pending`; false if the heap is out of memory.
  bool allocate_object(Words size);

 private:
  bool allocate(Errand& errand, Words wanted);
  bool is_made_to_fail();
  Words share_of_what_is_left(std::uint64_t divisor) const;
  /// Returns whether the request is then within the allowance.
  bool pace(Bytes request);
  void nap(Duration time);
  /// Returns whether concurrent cycles made room for the errand.
  bool wait_patiently(const Errand& errand, Words wanted);
  bool stall(Errand& errand);

  Collector& collector_;
  MutatorThread& thread_;
};

/// The fault that makes allocations fail while the collector is so occupied.
Fault allocation_fault(const Occupation& occupation);

/// Tries to give the errand's thread its memory. The caller is that thread, or it waits.
bool provide(Space& space, const Errand& errand, Words wanted, Urgency urgency);

}  // namespace evaclab
