#include "mutators/warehouse/company.hpp"

#include <algorithm>

namespace evaclab::warehouse {
namespace {

constexpr std::uint64_t kLowestStock = 10;
constexpr std::uint64_t kRestock = 91;
constexpr std::uint64_t kMostOfAnItem = 10;

Ptr<District> make_district(Mutator& mutator, std::uint32_t customer_count, Random& random) {
  const Rooted customers(mutator, mutator.make_refs<Customer>(customer_count));
  for (std::uint32_t number = 0; number < customer_count; ++number) {
    const Rooted name(mutator, make_filler(mutator, kNameLength, random));
    const Rooted address(mutator, make_filler(mutator, kAddressLength, random));
    const Ptr<String> notes = make_filler(mutator, kNotesLength, random);
    mutator.store(customers, number, mutator.make<Customer>(name, address, notes, number));
  }
  const Rooted district(mutator, mutator.make<District>());
  mutator.store(district, &District::customers, customers);
  mutator.store(district, &District::open_orders, mutator.make<TreeMap<Box, Order>>());
  return district;
}

}  // namespace

Ptr<String> make_filler(Mutator& mutator, std::size_t mean_length, Random& random) {
  constexpr std::uint64_t kLetterBits = 0x0f0f0f0f0f0f0f0fU;
  constexpr std::uint64_t kAllA = 0x6161616161616161U;
  const std::size_t length =
      random.between(mean_length - mean_length / 4, mean_length + mean_length / 4);
  const Ptr<String> text = make_blank_string(mutator, length);
  char* const letters = letters_of(mutator, text);
  for (std::size_t done = 0; done < length; done += sizeof(std::uint64_t)) {
    const std::uint64_t eight = (random.next() & kLetterBits) + kAllA;
    std::memcpy(letters + done, &eight, std::min(sizeof(eight), length - done));
  }
  return text;
}

void check_order(Mutator& mutator, Ptr<Order> order) {
  const Ptr<RefArray<OrderLine>> lines = mutator.load(order, &Order::lines);
  Cents total = 0;
  for (std::size_t i = 0; i < lines->length(); ++i) total += mutator.load(lines, i)->amount;
  check(total == order->total, "warehouse: an order's lines do not add up to its total");
}

Ptr<Customer> pick_customer(Mutator& mutator, Ptr<District> district, Random& random) {
  const Ptr<RefArray<Customer>> customers = mutator.load(district, &District::customers);
  const std::size_t number = random.below(customers->length());
  const Ptr<Customer> customer = mutator.load(customers, number);
  check(customer->number == number, "warehouse: a customer is out of place");
  return customer;
}

Cents draw_payment(Random& random) { return random.between(100, 500'000); }

Company::Company(Mutator& mutator, const Sizes& sizes, Random random)
    : sizes_(sizes),
      catalogue_(mutator.heap()),
      warehouses_(mutator.heap()),
      mutexes_(sizes.warehouses) {
  const Rooted catalogue(mutator, mutator.make_refs<Item>(sizes.items));
  for (std::uint32_t number = 0; number < sizes.items; ++number) {
    const Cents price = random.between(100, 10'000);
    mutator.store(catalogue, number,
                  mutator.make<Item>(make_filler(mutator, kNameLength, random), number, price));
  }
  catalogue_.store(mutator, catalogue);

  const Rooted warehouses(mutator, mutator.make_refs<Warehouse>(sizes.warehouses));
  warehouses_.store(mutator, warehouses);
  for (std::uint32_t number = 0; number < sizes.warehouses; ++number) {
    mutator.store(warehouses, number, make_warehouse(mutator, random));
    open_books(mutator, number, random);
  }
}

Ptr<Warehouse> Company::make_warehouse(Mutator& mutator, Random& random) const {
  const Rooted stock(mutator, mutator.make_refs<Stock>(sizes_.items));
  for (std::uint32_t number = 0; number < sizes_.items; ++number) {
    const Ptr<String> shelf = make_filler(mutator, kShelfLength, random);
    mutator.store(stock, number,
                  mutator.make<Stock>(mutator.load(catalogue_.load(mutator), number), shelf,
                                      kLowestStock + random.below(kRestock)));
  }
  const Rooted districts(mutator, mutator.make_refs<District>(kDistricts));
  for (std::size_t number = 0; number < kDistricts; ++number) {
    mutator.store(districts, number, make_district(mutator, sizes_.customers_per_district, random));
  }
  const Rooted made(mutator, mutator.make<Warehouse>());
  mutator.store(made, &Warehouse::stock, stock);
  mutator.store(made, &Warehouse::districts, districts);
  mutator.store(made, &Warehouse::history, mutator.make<TreeMap<Box, Payment>>());
  return made;
}

/// Fills the maps, so that the live size is steady from the start.
void Company::open_books(Mutator& mutator, std::uint32_t number, Random& random) const {
  const Rooted home(mutator, warehouse(mutator, number));
  for (std::uint64_t i = 0; i < sizes_.open_orders * kDistricts; ++i) {
    const Rooted area(mutator, district(mutator, number, i % kDistricts));
    const Rooted order(mutator, draft_order(mutator, pick_customer(mutator, area, random),
                                            {number, number}, random));
    place(mutator, area, order);
  }
  for (std::uint64_t i = 0; i < sizes_.history; ++i) {
    const Rooted area(mutator, district(mutator, number, i % kDistricts));
    const Rooted customer(mutator, pick_customer(mutator, area, random));
    pay(mutator, home, area, customer, draw_payment(random));
  }
}

Ptr<Warehouse> Company::warehouse(Mutator& mutator, std::uint32_t number) const {
  return mutator.load(warehouses_.load(mutator), number);
}

Ptr<District> Company::district(Mutator& mutator, std::uint32_t warehouse,
                                std::size_t number) const {
  return mutator.load(mutator.load(this->warehouse(mutator, warehouse), &Warehouse::districts),
                      number);
}

platform::Lock Company::lock(Mutator& mutator, std::uint32_t warehouse) {
  return acquire(mutator, mutexes_[warehouse]);
}

Ptr<Order> Company::draft_order(Mutator& mutator, Ptr<Customer> customer,
                                std::array<std::uint32_t, 2> suppliers, Random& random) const {
  const Rooted buyer(mutator, customer);
  const Rooted lines(mutator,
                     mutator.make_refs<OrderLine>(random.between(kFewestLines, kMostLines)));
  Cents total = 0;
  for (std::size_t i = 0; i < lines->length(); ++i) {
    const Ptr<Item> item = mutator.load(catalogue_.load(mutator), random.below(sizes_.items));
    const auto quantity = static_cast<std::uint32_t>(random.between(1, kMostOfAnItem));
    const Ptr<OrderLine> line = mutator.make<OrderLine>(item, suppliers[i % 2], quantity);
    total += line->amount;
    mutator.store(lines, i, line);
  }
  return mutator.make<Order>(buyer, lines, total);
}

void Company::place(Mutator& mutator, const Rooted<District>& district,
                    const Rooted<Order>& order) const {
  const Rooted open(mutator, mutator.load(district, &District::open_orders));
  order->number = ++district->orders_placed;
  tree_map::insert(mutator, open, mutator.make<Box>(order->number), order);
  district->ordered += order->total;

  const Ptr<RefArray<OrderLine>> lines = mutator.load(order, &Order::lines);
  for (std::size_t i = 0; i < lines->length(); ++i) {
    const Ptr<OrderLine> line = mutator.load(lines, i);
    const Ptr<Item> item = mutator.load(line, &OrderLine::item);
    const Ptr<Stock> stock = mutator.load(
        mutator.load(warehouse(mutator, line->supplier), &Warehouse::stock), item->number);
    check(mutator.load(stock, &Stock::item) == item, "warehouse: stock is on the wrong shelf");
    if (stock->quantity < kLowestStock + line->quantity) stock->quantity += kRestock;
    stock->quantity -= line->quantity;
    stock->sold += line->quantity;
  }
  if (open->size > 2 * sizes_.open_orders) deliver(mutator, district);
}

Ptr<Order> Company::deliver(Mutator& mutator, Ptr<District> district) {
  const Ptr<Order> order =
      tree_map::pop_first(mutator, mutator.load(district, &District::open_orders));
  if (!order) return nullptr;
  check_order(mutator, order);
  mutator.load(order, &Order::customer)->billed += order->total;
  return order;
}

void Company::pay(Mutator& mutator, const Rooted<Warehouse>& warehouse,
                  const Rooted<District>& district, const Rooted<Customer>& customer,
                  Cents amount) const {
  const Rooted history(mutator, mutator.load(warehouse, &Warehouse::history));
  const Rooted key(mutator, mutator.make<Box>(++warehouse->payments_taken));
  tree_map::insert(mutator, history, key, mutator.make<Payment>(customer, amount));
  if (history->size > sizes_.history) {
    warehouse->archived += tree_map::pop_first(mutator, history.get())->amount;
  }
  district->paid += amount;
  customer->paid += amount;
  auto& last = customer->last_payments;
  std::shift_right(last.begin(), last.end(), 1);
  last.front() = static_cast<std::uint32_t>(amount);
}

}  // namespace evaclab::warehouse
