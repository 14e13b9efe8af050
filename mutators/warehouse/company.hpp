#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "heap/api/global.hpp"
#include "heap/api/parked.hpp"
#include "heap/base/random.hpp"
#include "mutators/containers/box.hpp"
#include "mutators/containers/string.hpp"
#include "mutators/containers/tree_map.hpp"

namespace evaclab::warehouse {

using Cents = std::uint64_t;

inline constexpr std::size_t kDistricts = 10;
inline constexpr std::uint64_t kFewestLines = 5;
inline constexpr std::uint64_t kMostLines = 15;

// Mean lengths of texts.
inline constexpr std::size_t kNameLength = 18;
inline constexpr std::size_t kAddressLength = 50;
inline constexpr std::size_t kNotesLength = 300;
inline constexpr std::size_t kShelfLength = 38;

struct Item : Record<1> {
  Item(Ptr<String> its_name, std::uint32_t its_number, Cents its_price)
      : name(its_name), number(its_number), price(its_price) {}

  Field<String> name;
  std::uint32_t number;
  Cents price;
};

struct Stock : Record<2> {
  Stock(Ptr<Item> its_item, Ptr<String> its_shelf, std::uint64_t at_first)
      : item(its_item), shelf(its_shelf), quantity(at_first) {}

  Field<Item> item;
  Field<String> shelf;
  std::uint64_t quantity;
  std::uint64_t sold = 0;
};

struct Customer : Record<3> {
  Customer(Ptr<String> its_name, Ptr<String> its_address, Ptr<String> its_notes,
           std::uint32_t its_number)
      : name(its_name), address(its_address), notes(its_notes), number(its_number) {}

  Field<String> name;
  Field<String> address;
  Field<String> notes;
  std::uint32_t number;
  Cents billed = 0;
  Cents paid = 0;
  /// Latest first.
  std::array<std::uint32_t, 6> last_payments{};
};

struct OrderLine : Record<1, 16> {
  OrderLine(Ptr<Item> its_item, std::uint32_t its_supplier, std::uint32_t its_quantity)
      : item(its_item),
        supplier(its_supplier),
        quantity(its_quantity),
        amount(its_item->price * its_quantity) {}

  Field<Item> item;
  /// A warehouse's number.
  std::uint32_t supplier;
  std::uint32_t quantity;
  Cents amount;
};

/// It does not change once it is placed.
struct Order : Record<2> {
  Order(Ptr<Customer> buyer, Ptr<RefArray<OrderLine>> its_lines, Cents its_total)
      : customer(buyer), lines(its_lines), total(its_total) {}

  Field<Customer> customer;
  Field<RefArray<OrderLine>> lines;
  Cents total;
  std::uint64_t number = 0;
};

struct Payment : Record<1, 8> {
  Payment(Ptr<Customer> payer, Cents its_amount) : customer(payer), amount(its_amount) {}

  Field<Customer> customer;
  Cents amount;
};

struct District : Record<2> {
  Field<RefArray<Customer>> customers;
  Field<TreeMap<Box, Order>> open_orders;
  std::uint64_t orders_placed = 0;
  Cents ordered = 0;
  Cents paid = 0;
};

struct Warehouse : Record<3, 16> {
  Field<RefArray<District>> districts;
  Field<RefArray<Stock>> stock;
  Field<TreeMap<Box, Payment>> history;
  std::uint64_t payments_taken = 0;
  /// Of the payments that have left the history.
  Cents archived = 0;
};

struct Sizes {
  std::uint32_t warehouses;
  std::uint32_t items;
  std::uint32_t customers_per_district;
  /// A district starts with this many, and delivers at once if it gets twice as many.
  std::uint64_t open_orders;
  std::uint64_t history;
};

/// Random letters, between three and five quarters of `mean_length`.
Ptr<String> make_filler(Mutator& mutator, std::size_t mean_length, Random& random);

/// Throws `Corruption` unless the lines add up to the total.
void check_order(Mutator& mutator, Ptr<Order> order);

/// The shared data. A warehouse's lock guards everything in it that changes.
class Company {
 public:
  Company(Mutator& mutator, const Sizes& sizes, Random random);

  const Sizes& sizes() const { return sizes_; }
  Ptr<Warehouse> warehouse(Mutator& mutator, std::uint32_t number) const;
  Ptr<District> district(Mutator& mutator, std::uint32_t warehouse, std::size_t number) const;
  /// Two warehouses are locked in order of their numbers.
  platform::Lock lock(Mutator& mutator, std::uint32_t warehouse);

  /// About half of the lines come from each supplier.
  Ptr<Order> draft_order(Mutator& mutator, Ptr<Customer> customer,
                         std::array<std::uint32_t, 2> suppliers, Random& random) const;
  /// Needs the locks of the district's warehouse and of all suppliers.
  void place(Mutator& mutator, const Rooted<District>& district, const Rooted<Order>& order) const;
  /// Bills the district's oldest open order and returns it; null if there is none.
  static Ptr<Order> deliver(Mutator& mutator, Ptr<District> district);
  /// Needs the warehouse's lock.
  void pay(Mutator& mutator, const Rooted<Warehouse>& warehouse, const Rooted<District>& district,
           const Rooted<Customer>& customer, Cents amount) const;

  /// Checks that the books balance.
  std::uint64_t audit(Mutator& mutator) const;

 private:
  Ptr<Warehouse> make_warehouse(Mutator& mutator, Random& random) const;
  void open_books(Mutator& mutator, std::uint32_t number, Random& random) const;

  Sizes sizes_;
  Global<RefArray<Item>> catalogue_;
  Global<RefArray<Warehouse>> warehouses_;
  std::vector<platform::Mutex> mutexes_;
};

Ptr<Customer> pick_customer(Mutator& mutator, Ptr<District> district, Random& random);
Cents draw_payment(Random& random);

}  // namespace evaclab::warehouse
