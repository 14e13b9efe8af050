#include "mutators/extremem/accounts.hpp"

namespace evaclab::extremem {
namespace {

std::uint64_t receipt_of(Mutator& mutator, Ptr<Sale> sale) {
  const std::uint64_t parties =
      fold(mutator.load(sale, &Sale::customer)->id, mutator.load(sale, &Sale::product)->id);
  return fold(parties, hash_of(text_of(mutator, mutator.load(sale, &Sale::review))));
}

Ptr<Vector<SavedItem>> ring_of(Mutator& mutator, Ptr<Customer> customer) {
  return mutator.load(customer, &Customer::saved);
}

}  // namespace

Accounts::Accounts(Mutator& mutator, const Settings& settings)
    : sales_(mutator, settings.sales_queues), saved_(mutator, settings.history_queues) {}

platform::Lock Accounts::lock(Mutator& mutator, const Rooted<Customer>& customer) {
  return acquire(mutator, customer_mutexes_[customer->id % customer_mutexes_.size()]);
}

void Accounts::buy(Mutator& mutator, std::uint64_t thread, const Rooted<Sale>& sale) {
  unserved_.fetch_add(receipt_of(mutator, sale));
  const std::size_t number = thread % sales_.count();
  const platform::Lock queue_lock = sales_.lock(mutator, number);
  queue::push(mutator, sales_.at(mutator, number), sale);
}

Ptr<Sale> Accounts::pop_sale(Mutator& mutator, std::size_t number) {
  const platform::Lock queue_lock = sales_.lock(mutator, number);
  return queue::pop(mutator, sales_.at(mutator, number));
}

void Accounts::serve_sales(Mutator& mutator, std::uint64_t thread) {
  while (const Ptr<Sale> sale = pop_sale(mutator, thread % sales_.count())) {
    const std::uint64_t receipt = receipt_of(mutator, sale);
    const Rooted customer(mutator, mutator.load(sale, &Sale::customer));
    unserved_.fetch_sub(receipt);
    const platform::Lock customer_lock = lock(mutator, customer);
    customer->purchase_hash = fold(customer->purchase_hash, receipt);
  }
}

void Accounts::save(Mutator& mutator, std::uint64_t thread, const Rooted<Sale>& prospect,
                    Duration expiry) {
  const auto number = static_cast<std::uint32_t>(thread % saved_.count());
  const Rooted customer(mutator, mutator.load(prospect, &Sale::customer));
  const Rooted until(mutator, mutator.make<Time>(expiry));
  const Rooted item(mutator,
                    mutator.make<SavedItem>(customer, mutator.load(prospect, &Sale::product),
                                            saved_.at(mutator, number), until, number));
  const platform::Lock customer_lock = lock(mutator, customer);
  if (customer->retired) return;
  const Rooted ring(mutator, ring_of(mutator, customer));
  vector::push_back(mutator, ring, item);
  const platform::Lock queue_lock = saved_.lock(mutator, number);
  queue::push(mutator, saved_.at(mutator, number), item);
}

Ptr<SavedItem> Accounts::pop_expired(Mutator& mutator, std::size_t number, Duration now) {
  const platform::Lock queue_lock = saved_.lock(mutator, number);
  const Ptr<Queue<SavedItem>> items = saved_.at(mutator, number);
  const Ptr<SavedItem> oldest = queue::front(mutator, items);
  if (!oldest || mutator.load(oldest, &SavedItem::expiry)->value > now) return nullptr;
  queue::pop(mutator, items);
  // As in the original it keeps its link, so that if it is old it keeps all later items alive.
  mutator.store(oldest, &SavedItem::next, queue::front(mutator, items));
  return oldest;
}

void Accounts::expire(Mutator& mutator, std::uint64_t thread, Duration now) {
  while (const Ptr<SavedItem> expired = pop_expired(mutator, thread % saved_.count(), now)) {
    const Rooted item(mutator, expired);
    const Rooted customer(mutator, mutator.load(item, &SavedItem::customer));
    const platform::Lock customer_lock = lock(mutator, customer);
    check(vector::erase(mutator, ring_of(mutator, customer), item.get()) || customer->retired,
          "extremem: a saved item was missing from its customer");
  }
}

void Accounts::add_saved(Mutator& mutator, const Rooted<Customer>& customer,
                         const Rooted<Vector<Product>>& products) {
  const platform::Lock customer_lock = lock(mutator, customer);
  vector::for_each(mutator, ring_of(mutator, customer), [&](Ptr<SavedItem> item) {
    check(mutator.load(item, &SavedItem::customer) == customer.get(),
          "extremem: a customer holds another's saved item");
    vector::push_back(mutator, products, mutator.load(item, &SavedItem::product));
  });
}

void Accounts::close(Mutator& mutator, const Rooted<Customer>& customer) {
  const platform::Lock customer_lock = lock(mutator, customer);
  customer->retired = true;
  while (ring_of(mutator, customer)->size > 0) {
    const Rooted item(mutator, vector::pop_front(mutator, ring_of(mutator, customer)));
    const platform::Lock queue_lock = saved_.lock(mutator, item->queue_number);
    queue::erase(mutator, mutator.load(item, &SavedItem::queue), item.get());
  }
}

std::uint64_t Accounts::audit(Mutator& mutator) {
  std::uint64_t receipts = 0;
  for (std::size_t number = 0; number < sales_.count(); ++number) {
    queue::for_each(mutator, sales_.at(mutator, number),
                    [&](Ptr<Sale> sale) { receipts += receipt_of(mutator, sale); });
  }
  check(receipts == unserved_.load(), "extremem: a sale was lost or changed in its queue");

  std::uint64_t digest = receipts;
  for (std::size_t number = 0; number < saved_.count(); ++number) {
    std::uint64_t found = 0;
    queue::for_each(mutator, saved_.at(mutator, number), [&](Ptr<SavedItem> item) {
      digest = fold(digest, mutator.load(item, &SavedItem::product)->id);
      ++found;
    });
    check(found == saved_.at(mutator, number)->size, "extremem: a queue has lost saved items");
  }
  return digest;
}

}  // namespace evaclab::extremem
