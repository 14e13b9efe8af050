#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "heap/api/global.hpp"
#include "heap/api/parked.hpp"
#include "mutators/extremem/objects.hpp"
#include "mutators/extremem/settings.hpp"

namespace evaclab::extremem {

/// Numbered queues with a lock each.
template <class T>
class LockedQueues {
 public:
  LockedQueues(Mutator& mutator, std::size_t count) : queues_(mutator.heap()), mutexes_(count) {
    const Rooted queues(mutator, mutator.make_refs<Queue<T>>(count));
    for (std::size_t i = 0; i < count; ++i) mutator.store(queues, i, mutator.make<Queue<T>>());
    queues_.store(mutator, queues);
  }

  std::size_t count() const { return mutexes_.size(); }
  platform::Lock lock(Mutator& mutator, std::size_t number) {
    return acquire(mutator, mutexes_[number]);
  }
  Ptr<Queue<T>> at(Mutator& mutator, std::size_t number) const {
    return mutator.load(queues_.load(mutator), number);
  }

 private:
  Global<RefArray<Queue<T>>> queues_;
  std::vector<platform::Mutex> mutexes_;
};

/// What customers have bought and saved. A logical thread's number chooses its queues.
class Accounts {
 public:
  Accounts(Mutator& mutator, const Settings& settings);

  void buy(Mutator& mutator, std::uint64_t thread, const Rooted<Sale>& sale);
  void serve_sales(Mutator& mutator, std::uint64_t thread);

  void save(Mutator& mutator, std::uint64_t thread, const Rooted<Sale>& prospect, Duration expiry);
  void expire(Mutator& mutator, std::uint64_t thread, Duration now);
  /// Appends the products that the customer has saved.
  void add_saved(Mutator& mutator, const Rooted<Customer>& customer,
                 const Rooted<Vector<Product>>& products);
  /// Drops the customer's saved items, and refuses any more.
  void close(Mutator& mutator, const Rooted<Customer>& customer);

  std::uint64_t audit(Mutator& mutator);

 private:
  platform::Lock lock(Mutator& mutator, const Rooted<Customer>& customer);
  Ptr<Sale> pop_sale(Mutator& mutator, std::size_t number);
  Ptr<SavedItem> pop_expired(Mutator& mutator, std::size_t number, Duration now);

  /// Taken before a queue's lock, never after.
  std::array<platform::Mutex, 256> customer_mutexes_;
  LockedQueues<Sale> sales_;
  LockedQueues<SavedItem> saved_;
  /// The sum of the receipts of all pending sales.
  platform::Atomic<std::uint64_t> unserved_{0};
};

}  // namespace evaclab::extremem
