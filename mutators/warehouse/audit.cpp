#include "mutators/warehouse/company.hpp"

namespace evaclab::warehouse {
namespace {

std::uint64_t audit_district(Mutator& mutator, const Rooted<District>& district) {
  std::uint64_t digest = 0;
  Cents billed = 0;
  Cents paid = 0;
  const Rooted customers(mutator, mutator.load(district, &District::customers));
  for (std::size_t number = 0; number < customers->length(); ++number) {
    mutator.poll();
    const Ptr<Customer> customer = mutator.load(customers, number);
    billed += customer->billed;
    paid += customer->paid;
    digest = fold(digest, customer->billed - customer->paid);
  }
  Cents open = 0;
  tree_map::for_each(mutator, mutator.load(district, &District::open_orders),
                     [&](Ptr<Box> number, Ptr<Order> order) {
                       check(number->value == order->number, "warehouse: an order is misfiled");
                       check_order(mutator, order);
                       open += order->total;
                     });
  check(billed + open == district->ordered,
        "warehouse: a district's orders do not match its bills");
  check(paid == district->paid, "warehouse: a district's takings do not match its customers'");
  return digest;
}

Cents payments_in(Mutator& mutator, const Rooted<Warehouse>& warehouse) {
  Cents total = warehouse->archived;
  tree_map::for_each(mutator, mutator.load(warehouse, &Warehouse::history),
                     [&](Ptr<Box> /*number*/, Ptr<Payment> payment) { total += payment->amount; });
  return total;
}

Cents sales_of(Mutator& mutator, const Rooted<Warehouse>& warehouse) {
  const Rooted shelves(mutator, mutator.load(warehouse, &Warehouse::stock));
  Cents total = 0;
  for (std::size_t number = 0; number < shelves->length(); ++number) {
    mutator.poll();
    const Ptr<Stock> stock = mutator.load(shelves, number);
    total += stock->sold * mutator.load(stock, &Stock::item)->price;
  }
  return total;
}

}  // namespace

std::uint64_t Company::audit(Mutator& mutator) const {
  std::uint64_t digest = 0;
  Cents ordered = 0;
  Cents sold = 0;
  for (std::uint32_t number = 0; number < sizes_.warehouses; ++number) {
    Cents paid = 0;
    for (std::size_t i = 0; i < kDistricts; ++i) {
      const Rooted area(mutator, district(mutator, number, i));
      digest = fold(digest, audit_district(mutator, area));
      ordered += area->ordered;
      paid += area->paid;
    }
    const Rooted audited(mutator, warehouse(mutator, number));
    check(paid == payments_in(mutator, audited),
          "warehouse: the history does not match the takings");
    sold += sales_of(mutator, audited);
  }
  check(sold == ordered, "warehouse: the stock sold does not match the orders");
  return fold(digest, sold);
}

}  // namespace evaclab::warehouse
