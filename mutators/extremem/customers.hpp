#pragma once

#include <cstdint>

#include "mutators/containers/hash_map.hpp"
#include "mutators/extremem/accounts.hpp"
#include "mutators/extremem/dictionary.hpp"
#include "mutators/extremem/table.hpp"

namespace evaclab::extremem {

/// One version of the table of customers.
struct Directory : Record<2> {
  Field<SplitArray<RefArray<String>>> names;
  Field<HashMap<String, Customer>> by_name;
};

class Customers final : public Table {
 public:
  Customers(Mutator& mutator, const Settings& settings, const Dictionary& dictionary,
            Accounts& accounts, Random& random);

  Ptr<Customer> pick(Mutator& mutator, Random& random);

  std::uint64_t audit(Mutator& mutator);

 private:
  Ptr<Object> make_version(Mutator& mutator) const override;
  Ptr<Object> make_entity(Mutator& mutator, Random& random) override;
  Ptr<Object> entity_at(Mutator& mutator, Ptr<Object> version, std::uint64_t slot) override;
  /// Names are unique, so a newcomer with a name that is taken replaces its bearer instead.
  void put(Mutator& mutator, Ptr<Object> version, std::uint64_t slot, Ptr<Object> entity) override;
  Duration cost_of_put() const override { return std::chrono::microseconds(1); }

  const Dictionary& dictionary_;
  Accounts& accounts_;
  std::uint64_t piece_length_;
  platform::Mutex mutex_;
};

}  // namespace evaclab::extremem
