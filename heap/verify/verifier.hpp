#pragma once

#include "heap/threads/world.hpp"
#include "heap/verify/tracer.hpp"

namespace evaclab {

/// Checks the heap in a pause, and throws `Corruption` naming what is broken.
class Verifier {
 public:
  Verifier(const Space& space, World& world) : space_(space), world_(world), tracer_(space) {}

  void verify(const Expectation& expectation);

 private:
  void verify_regions(const Expectation& expectation) const;
  void verify_logs(const Expectation& expectation) const;
  bool should_trace_old(const Expectation& expectation);

  const Space& space_;
  World& world_;
  CheckingTracer tracer_;
  Bytes allocated_at_whole_trace_;
};

/// The size of all that the roots reach. Needs a pause between cycles.
Bytes reachable_size(const Space& space, World& world);

}  // namespace evaclab
