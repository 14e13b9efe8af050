#pragma once

#include <optional>
#include <span>
#include <vector>

#include "heap/contract/policies.hpp"
#include "heap/phases/chunked_work.hpp"
#include "heap/platform/probes.hpp"

namespace evaclab {

struct CopyFailure {
  Account account = Account::Young;
  Bytes size;
  bool injected = false;
};

/// Copies objects out of the collection set, for workers and for mutators' load barriers alike.
/// An object that finds no room forwards to itself and keeps its region.
class Evacuator {
 public:
  Evacuator(Space& space, const LabPolicy& labs, Words smallest_lab, platform::Probes& probes);

  /// In the pause that opens the ledger.
  void begin(Age tenuring_threshold, bool ages_survivors);

  /// Where an object of the collection set lives from now on. Exactly one thread decides it.
  Ref evacuate(Ref ref, CopyContext& context);
  /// Evacuates the marked objects that start in the range, and returns their size.
  Bytes evacuate_marked(WordRange words, CopyContext& context);

  /// Retires a thread's LABs and settles with the ledger. Needs the lock.
  void settle(CopyContext& context);
  /// Of the contexts settled so far.
  const Census& census() const { return census_; }
  /// Final once every object has been evacuated.
  bool keeps(RegionId id) const { return kept_[index_of(id)].load(); }

  /// The first failed young copy and the first failed old copy are each reported once.
  bool has_new_failure() const { return new_failures_.load() > 0; }
  std::optional<CopyFailure> take_failure();
  /// Lets the next failures be reported too. Needs a pause.
  void forget_failures();

 private:
  struct Place {
    HeapWord* start = nullptr;
    bool in_lab = false;
    /// Why there is none.
    bool injected_failure = false;
  };

  Words evacuate_inline(Ref& ref, const Region& region, CopyContext& context);
  Place place(Account account, Words size, CopyContext& context);
  Place place_slowly(Account account, Words size, CopyLab& lab);
  Ref fail_copy(Ref ref, Header header, CopyFailure failure, CopyContext& context);
  void take_back(Place place, Words size, CopyLab& lab, bool by_mutator);
  void remember_young_targets(Object* copy, Header header) const;

  Space& space_;
  const RegionMap map_;
  const LabPolicy& labs_;
  const Words smallest_lab_;
  platform::Probes& probes_;
  const bool injects_faults_;
  Age tenuring_threshold_ = kNeverTenure;
  Age ageing_{1};
  std::vector<platform::Atomic<bool>> kept_;
  // Guarded by the space's lock.
  EnumMap<Account, std::size_t> copiers_;
  Census census_;

  platform::Mutex failures_mutex_;
  EnumMap<Account, platform::Atomic<bool>> failed_;
  std::vector<CopyFailure> failures_;
  platform::Atomic<std::size_t> new_failures_{0};
};

/// Evacuates every marked object of the collection set.
class Evacuation final : public ChunkedWork {
 public:
  Evacuation(Space& heap_space, Evacuator& evacuator, std::span<const RegionId> collection_set)
      : ChunkedWork(heap_space), evacuator_(evacuator) {
    for (const RegionId id : collection_set) add(MarkedChunk{space.regions[id].marked_part()});
  }

 private:
  Bytes process(const Chunk& chunk, CopyContext& context) override {
    return evacuator_.evacuate_marked(std::get<MarkedChunk>(chunk).words, context);
  }

  Evacuator& evacuator_;
};

}  // namespace evaclab
