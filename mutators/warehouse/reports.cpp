// The transactions that only read.

#include "mutators/containers/hash_map.hpp"
#include "mutators/containers/vector.hpp"
#include "mutators/warehouse/terminal.hpp"

namespace evaclab::warehouse {
namespace {

constexpr std::uint64_t kLowStock = 15;
constexpr std::uint64_t kRankedRows = 100;

/// A copy, so that a report can be put together without the lock.
struct Row : Record<1> {
  Row(Ptr<String> its_name, std::uint64_t its_figure) : name(its_name), figure(its_figure) {}

  Field<String> name;
  std::uint64_t figure;
};

Ptr<Vector<Row>> payments_by_customer(Mutator& mutator, const Rooted<Warehouse>& warehouse) {
  const Rooted rows(mutator, vector::make<Row>(mutator));
  for (std::size_t number = 0; number < kDistricts; ++number) {
    const Ptr<District> district =
        mutator.load(mutator.load(warehouse, &Warehouse::districts), number);
    const Rooted customers(mutator, mutator.load(district, &District::customers));
    for (std::size_t i = 0; i < customers->length(); ++i) {
      const Ptr<Customer> customer = mutator.load(customers, i);
      vector::push_back(mutator, rows,
                        mutator.make<Row>(mutator.load(customer, &Customer::name), customer->paid));
    }
  }
  return rows;
}

Ptr<Vector<Row>> sales_by_item(Mutator& mutator, const Rooted<Warehouse>& warehouse) {
  const Rooted rows(mutator, vector::make<Row>(mutator));
  const Rooted shelves(mutator, mutator.load(warehouse, &Warehouse::stock));
  for (std::size_t i = 0; i < shelves->length(); ++i) {
    const Ptr<Stock> stock = mutator.load(shelves, i);
    vector::push_back(mutator, rows,
                      mutator.make<Row>(mutator.load(stock, &Stock::shelf), stock->sold));
  }
  return rows;
}

/// Prints the total and the greatest rows, one for each different figure.
void print_ranking(Mutator& mutator, Receipt& receipt, const Rooted<Vector<Row>>& rows) {
  const Rooted best(mutator, mutator.make<TreeMap<Box, Row>>());
  std::uint64_t total = 0;
  std::uint64_t beaten = 0;
  vector::for_each(mutator, rows.get(), [&](Ptr<Row> found) {
    const std::uint64_t figure = found->figure;
    total += figure;
    if (figure <= beaten || tree_map::find(mutator, best.get(), figure)) return;
    const Rooted row(mutator, found);
    tree_map::insert(mutator, best, mutator.make<Box>(figure), row);
    if (best->size > kRankedRows) beaten = tree_map::pop_first(mutator, best.get())->figure;
  });
  tree_map::for_each(mutator, best.get(), [&](Ptr<Box> /*figure*/, Ptr<Row> row) {
    receipt.line("ranked ", mutator.load(row, &Row::name), row->figure);
  });
  receipt.line("rows and total", nullptr, rows->size, total);
}

}  // namespace

void Terminal::customer_report(Receipt& receipt) {
  const Rooted customer(mutator_, pick_customer(mutator_, district_, random_));
  print_customer(receipt, customer);
  receipt.line("notes ", mutator_.load(customer, &Customer::notes));
  const platform::Lock lock = company_.lock(mutator_, home_);
  receipt.line("billed and paid", nullptr, customer->billed, customer->paid);
  const auto last_payments = customer->last_payments;
  for (const std::uint32_t amount : last_payments) receipt.line("recent payment", nullptr, amount);
  tree_map::for_each(mutator_, mutator_.load(district_, &District::open_orders),
                     [&](Ptr<Box> /*number*/, Ptr<Order> order) {
                       if (mutator_.load(order, &Order::customer) != customer.get()) return;
                       receipt.line("open order", nullptr, order->number, order->total);
                     });
}

void Terminal::order_status(Receipt& receipt) {
  Rooted<Order> order(mutator_);
  {
    const platform::Lock lock = company_.lock(mutator_, home_);
    const Ptr<TreeMap<Box, Order>> open = mutator_.load(district_, &District::open_orders);
    order = tree_map::find(mutator_, open, district_->orders_placed - random_.below(open->size));
  }
  if (!order) return;
  const Rooted customer(mutator_, mutator_.load(order, &Order::customer));
  print_customer(receipt, customer);
  print_order(receipt, order);
}

void Terminal::stock_level(Receipt& receipt) {
  const Rooted low_items(mutator_, hash_map::make<Box>(mutator_));
  const Rooted shelves(mutator_, mutator_.load(warehouse_, &Warehouse::stock));
  const auto note_low_items = [&](Ptr<Box> /*number*/, Ptr<Order> order) {
    const Rooted lines(mutator_, mutator_.load(order, &Order::lines));
    for (std::size_t i = 0; i < lines->length(); ++i) {
      const std::uint32_t item = mutator_.load(mutator_.load(lines, i), &OrderLine::item)->number;
      if (mutator_.load(shelves, item)->quantity >= kLowStock) continue;
      hash_map::insert(mutator_, low_items, mutator_.make<Box>(item));
    }
  };
  {
    const platform::Lock lock = company_.lock(mutator_, home_);
    tree_map::for_each(mutator_, mutator_.load(district_, &District::open_orders), note_low_items);
  }
  hash_map::for_each(mutator_, low_items.get(), [&](Ptr<Box> item, Ptr<Object> /*unused*/) {
    receipt.line("low on shelf ", mutator_.load(mutator_.load(shelves, item->value), &Stock::shelf),
                 item->value);
  });
}

void Terminal::business_report(Receipt& receipt) {
  Rooted<Vector<Row>> customers(mutator_);
  Rooted<Vector<Row>> items(mutator_);
  {
    const platform::Lock lock = company_.lock(mutator_, home_);
    customers = payments_by_customer(mutator_, warehouse_);
    items = sales_by_item(mutator_, warehouse_);
  }
  print_ranking(mutator_, receipt, customers);
  print_ranking(mutator_, receipt, items);
}

}  // namespace evaclab::warehouse
