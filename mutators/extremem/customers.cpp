#include "mutators/extremem/customers.hpp"

namespace evaclab::extremem {
namespace {

constexpr std::uint64_t kWordsInCustomerName = 2;

Ptr<Customer> customer_named(Mutator& mutator, Ptr<Directory> directory, Ptr<String> name) {
  return hash_map::find(mutator, mutator.load(directory, &Directory::by_name),
                        text_of(mutator, name));
}

/// Null in a slot that is still empty.
Ptr<Customer> customer_at(Mutator& mutator, Ptr<Directory> directory, std::uint64_t slot) {
  const Ptr<String> name =
      split_array::at(mutator, mutator.load(directory, &Directory::names), slot);
  if (!name) return nullptr;
  const Ptr<Customer> customer = customer_named(mutator, directory, name);
  check(customer && mutator.load(customer, &Customer::name) == name,
        "extremem: a name does not lead to its customer");
  return customer;
}

/// Returns false if the name is taken.
bool enrol(Mutator& mutator, const Rooted<Directory>& directory, std::uint64_t slot,
           const Rooted<Customer>& customer) {
  const Rooted by_name(mutator, mutator.load(directory, &Directory::by_name));
  if (!hash_map::insert(mutator, by_name, mutator.load(customer, &Customer::name), customer)) {
    return false;
  }
  customer->slot = static_cast<std::uint32_t>(slot);
  split_array::set(mutator, mutator.load(directory, &Directory::names), slot,
                   mutator.load(customer, &Customer::name));
  return true;
}

}  // namespace

Customers::Customers(Mutator& mutator, const Settings& settings, const Dictionary& dictionary,
                     Accounts& accounts, Random& random)
    : Table(mutator, settings.locking, settings.customers),
      dictionary_(dictionary),
      accounts_(accounts),
      piece_length_(settings.piece_length) {
  const Rooted directory(mutator, make_version(mutator).as<Directory>());
  for (std::uint64_t slot = 0; slot < size();) {
    const Rooted customer(mutator, make_entity(mutator, random).as<Customer>());
    if (enrol(mutator, directory, slot, customer)) ++slot;
  }
  publish(mutator, directory.get());
}

Ptr<Object> Customers::make_version(Mutator& mutator) const {
  const Rooted directory(mutator, mutator.make<Directory>());
  mutator.store(directory, &Directory::names,
                split_array::make<RefArray<String>>(mutator, size(), piece_length_));
  // One more, since a newcomer enters before the customer that it replaces leaves.
  mutator.store(directory, &Directory::by_name,
                hash_map::make<String, Customer>(mutator, size() + 1));
  return directory.get();
}

Ptr<Object> Customers::make_entity(Mutator& mutator, Random& random) {
  const Rooted name(mutator, dictionary_.random_text(mutator, kWordsInCustomerName, random));
  return mutator.make<Customer>(name, vector::make<SavedItem>(mutator), next_id());
}

Ptr<Object> Customers::entity_at(Mutator& mutator, Ptr<Object> version, std::uint64_t slot) {
  return customer_at(mutator, version.as<Directory>(), slot);
}

// Nothing is removed until the last allocation is done, so running out of memory breaks nothing.
void Customers::put(Mutator& mutator, Ptr<Object> version, std::uint64_t slot, Ptr<Object> entity) {
  const Rooted directory(mutator, version.as<Directory>());
  const Rooted newcomer(mutator, entity.as<Customer>());
  const platform::Lock lock = lock_part(mutator, mutex_);
  Rooted leaver(mutator, customer_at(mutator, directory, slot));
  if (enrol(mutator, directory, slot, newcomer)) {
    if (!leaver) return;
    hash_map::erase(mutator, mutator.load(directory, &Directory::by_name),
                    text_of(mutator, mutator.load(leaver, &Customer::name)));
  } else {
    leaver = customer_named(mutator, directory, mutator.load(newcomer, &Customer::name));
    const Ptr<String> name = mutator.load(leaver, &Customer::name);
    mutator.store(newcomer, &Customer::name, name);
    newcomer->slot = leaver->slot;
    hash_map::replace(mutator, mutator.load(directory, &Directory::by_name), text_of(mutator, name),
                      newcomer);
  }
  accounts_.close(mutator, leaver);
}

Ptr<Customer> Customers::pick(Mutator& mutator, Random& random) {
  const auto reading = lock_whole(mutator, ReadWriteLock::Access::Read);
  const platform::Lock lock = lock_part(mutator, mutex_);
  return customer_at(mutator, current(mutator).as<Directory>(), random.below(size()));
}

std::uint64_t Customers::audit(Mutator& mutator) {
  const Rooted directory(mutator, current(mutator).as<Directory>());
  check(mutator.load(directory, &Directory::by_name)->size == size(),
        "extremem: the number of customers has changed");
  std::uint64_t digest = 0;
  for (std::uint64_t slot = 0; slot < size(); ++slot) {
    mutator.poll();
    const Ptr<Customer> customer = customer_at(mutator, directory, slot);
    check(customer && customer->slot == slot, "extremem: a customer is out of place");
    digest = fold(digest, customer->id ^ customer->purchase_hash);
  }
  return digest;
}

}  // namespace evaclab::extremem
