#pragma once

#include <array>
#include <cstdint>

#include "heap/api/global.hpp"
#include "heap/base/random.hpp"
#include "mutators/containers/queue.hpp"
#include "mutators/extremem/settings.hpp"
#include "mutators/read_write_lock.hpp"

namespace evaclab::extremem {

/// An entry in the log of phased updates.
struct Change : Record<2> {
  Change(Ptr<Object> newcomer, std::uint64_t its_slot) : entity(newcomer), slot(its_slot) {}

  Field<Object> entity;
  Field<Change> next;
  std::uint64_t slot;
};

/// What the tables of products and customers have in common: a fixed number of slots whose entities
/// are replaced, under one of the three ways of locking. A version is one set of containers; only
/// phased updates ever make a second.
class Table {
 public:
  virtual ~Table() = default;

  /// Replaces random entities, at once or through the log.
  void replace(Mutator& mutator, std::uint64_t count, Random& random);

 protected:
  Table(Mutator& mutator, Locking locking, std::uint64_t size);

  std::uint64_t size() const { return size_; }
  Ptr<Object> current(Mutator& mutator) const { return current_.load(mutator); }
  void publish(Mutator& mutator, Ptr<Object> version) { current_.store(mutator, version); }
  std::uint64_t next_id() { return next_id_.fetch_add(1); }

  // Each of these polls, and locks only under its own way of locking.
  ReadWriteLock::Guard lock_whole(Mutator& mutator, ReadWriteLock::Access access);
  platform::Lock lock_part(Mutator& mutator, platform::Mutex& part) const;

 private:
  friend class Rebuilder;

  virtual Ptr<Object> make_version(Mutator& mutator) const = 0;
  virtual Ptr<Object> make_entity(Mutator& mutator, Random& random) = 0;
  virtual Ptr<Object> entity_at(Mutator& mutator, Ptr<Object> version, std::uint64_t slot) = 0;
  /// Retires the entity that was in the slot, if any.
  virtual void put(Mutator& mutator, Ptr<Object> version, std::uint64_t slot,
                   Ptr<Object> entity) = 0;
  /// About how long a `put` takes.
  virtual Duration cost_of_put() const = 0;

  Locking locking_;
  std::uint64_t size_;
  platform::Atomic<std::uint64_t> next_id_{1};
  Global<Object> current_;
  ReadWriteLock whole_;
  Global<Queue<Change>> log_;
  platform::Mutex log_mutex_;
};

/// The thread of phased updates. It copies a table, applies its log and publishes the copy, then
/// waits and turns to the other table. It works in short steps, because it shares an OS thread with
/// customers, whom it must not hold up.
class Rebuilder {
 public:
  Rebuilder(Mutator& mutator, std::array<Table*, 2> tables, Duration interval);

  Duration due() const { return due_; }
  void step();

 private:
  Table& table() const { return *tables_[rebuilds_ % tables_.size()]; }
  void begin();
  /// Returns false once the copy is complete.
  bool put_next();

  Mutator& mutator_;
  std::array<Table*, 2> tables_;
  Duration interval_;
  Duration due_;
  std::uint64_t rebuilds_ = 0;
  std::uint64_t slots_copied_ = 0;
  Rooted<Object> copy_;
  Rooted<Queue<Change>> changes_;
};

}  // namespace evaclab::extremem
