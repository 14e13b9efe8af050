#pragma once

#include <cstdint>

#include "mutators/containers/queue.hpp"
#include "mutators/containers/string.hpp"
#include "mutators/containers/vector.hpp"

namespace evaclab::extremem {

/// Seconds and nanoseconds in the original.
struct Time : Record<0, 12> {
  explicit Time(Duration since_start) : value(since_start) {}

  Duration value;
  std::uint32_t spare = 0;
};

/// Long-lived, and given a young object at each visit.
struct CustomerThread : Record<1, 0> {
  Field<Time> next_release;
};

struct Product : Record<2> {
  Product(Ptr<String> its_name, Ptr<String> its_description, std::uint64_t its_id,
          std::uint64_t its_text_hash)
      : name(its_name), description(its_description), id(its_id), text_hash(its_text_hash) {}

  // Atomic, because a thinking customer holds no lock.
  bool available() { return platform::AtomicRef<std::uint32_t>(withdrawn).load() == 0; }
  void withdraw() { platform::AtomicRef<std::uint32_t>(withdrawn).store(1); }

  Field<String> name;
  Field<String> description;
  std::uint64_t id;
  std::uint64_t text_hash;
  std::uint32_t withdrawn = 0;
  /// How many sets of the word indexes hold its id.
  std::uint32_t postings = 0;
};

inline std::uint64_t key_of(Mutator& /*mutator*/, Ptr<Product> product) { return product->id; }

struct SavedItem;

struct Customer : Record<2, 21> {
  Customer(Ptr<String> its_name, Ptr<Vector<SavedItem>> its_saved, std::uint64_t its_id)
      : name(its_name), saved(its_saved), id(its_id) {}

  Field<String> name;
  /// The workload's main edge from old to young.
  Field<Vector<SavedItem>> saved;
  std::uint64_t id;
  std::uint64_t purchase_hash = 0;
  /// Its place in the array of names.
  std::uint32_t slot = 0;
  bool retired = false;
};

/// A prospect while its customer thinks, and a pending sale if it is chosen.
struct Sale : Record<4> {
  Sale(Ptr<Customer> buyer, Ptr<Product> its_product, Ptr<String> its_review)
      : customer(buyer), product(its_product), review(its_review) {}

  Field<Customer> customer;
  Field<Product> product;
  Field<String> review;
  Field<Sale> next;
};

/// Reached from both its queue and its customer.
struct SavedItem : Record<6, 4> {
  SavedItem(Ptr<Customer> saver, Ptr<Product> its_product, Ptr<Queue<SavedItem>> its_queue,
            Ptr<Time> its_expiry, std::uint32_t its_queue_number)
      : customer(saver),
        product(its_product),
        queue(its_queue),
        expiry(its_expiry),
        queue_number(its_queue_number) {}

  Field<Customer> customer;
  Field<Product> product;
  Field<Queue<SavedItem>> queue;
  Field<Time> expiry;
  Field<SavedItem> next;
  Field<SavedItem> previous;
  std::uint32_t queue_number;
};

}  // namespace evaclab::extremem
