#pragma once

#include <cstdint>

#include "heap/base/enums.hpp"
#include "mutators/extremem/customers.hpp"
#include "mutators/extremem/products.hpp"

namespace evaclab::extremem {

/// The workload's operations.
enum class Activity : std::uint8_t {
  Prepare,
  Buy,
  Save,
  Abandon,
  DoNothing,
  ServeSales,
  Expire,
  ReplaceCustomers,
  ReplaceProducts,
  ServerIdle,
  Rebuild,
};
constexpr auto names_of(Activity /*tag*/) {
  return enum_names("prepare", "buy", "save", "abandon", "do-nothing", "serve-sales", "expire",
                    "replace-customers", "replace-products", "server-idle", "rebuild-step");
}

/// All that the threads share.
struct Shop {
  Shop(Mutator& mutator, const Parameters& parameters, Random random)
      : settings(parameters),
        dictionary(mutator, settings, random),
        accounts(mutator, settings),
        products(mutator, settings, dictionary, random),
        customers(mutator, settings, dictionary, accounts, random),
        customer_threads(mutator.heap()) {
    const Rooted all(mutator, mutator.make_refs<CustomerThread>(settings.customer_threads));
    for (std::size_t i = 0; i < all->length(); ++i)
      mutator.store(all, i, mutator.make<CustomerThread>());
    customer_threads.store(mutator, all);
  }

  const Settings settings;
  const Dictionary dictionary;
  Accounts accounts;
  Products products;
  Customers customers;
  Global<RefArray<CustomerThread>> customer_threads;

  platform::Atomic<std::uint64_t> visits{0};
  platform::Atomic<std::uint64_t> candidates{0};
  platform::Atomic<std::uint64_t> reviews{0};
};

}  // namespace evaclab::extremem
