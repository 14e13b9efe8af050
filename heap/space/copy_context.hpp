#pragma once

#include <cstdint>
#include <optional>

#include "heap/contract/snapshots.hpp"
#include "heap/object/object.hpp"

namespace evaclab {

/// What one thread did with one account's memory since it last settled with the ledger.
struct LabUse {
  Bytes granted;
  Bytes copied;
  /// Copies outside a LAB that lost the forwarding race.
  Bytes discarded;
  std::uint64_t failed_objects = 0;
  Bytes failed_bytes;
};

/// A GCLAB or PLAB.
struct CopyLab {
  Words remainder() const { return distance(top, end); }

  HeapWord* top = nullptr;
  HeapWord* end = nullptr;
  /// What the policy last allowed; zero before the first request.
  Words size;
  /// Budgets only shrink, so nothing this large is worth asking for again.
  std::optional<Words> refused;
  LabUse use;
};

/// What a thread brings to a step of collector work.
struct CopyContext {
  EnumMap<Account, CopyLab> labs;
  /// The objects that it copied within young, by their new age.
  Census census;
  bool is_mutator = false;
};

}  // namespace evaclab
