#include "mutators/warehouse/terminal.hpp"

#include <algorithm>

namespace evaclab::warehouse {
namespace {

/// These payments rewrite the customer's notes, so long-lived data is slowly replaced.
constexpr double kNotedPayments = 0.1;

}  // namespace

Terminal::Terminal(Mutator& mutator, Company& company, const Mix& mix, std::uint64_t seed)
    : mutator_(mutator),
      company_(company),
      mix_(mix),
      random_(seed),
      warehouse_(mutator),
      district_(mutator) {}

Operation Terminal::serve(const Request& /*request*/) {
  const Transaction transaction = draw_transaction();
  home_ = static_cast<std::uint32_t>(random_.below(company_.sizes().warehouses));
  warehouse_ = company_.warehouse(mutator_, home_);
  district_ = company_.district(mutator_, home_, random_.below(kDistricts));
  Receipt receipt(mutator_, name_of(transaction));
  run(transaction, receipt);
  digest_ = fold(digest_, receipt.print());
  return operation_of(transaction);
}

Transaction Terminal::draw_transaction() {
  // Rounding may leave a sliver at the end, which is drawn again.
  for (;;) {
    double left = random_.fraction();
    for (const Transaction transaction : all_of<Transaction>()) {
      left -= mix_.chances[transaction];
      if (left < 0) return transaction;
    }
  }
}

void Terminal::run(Transaction transaction, Receipt& receipt) {
  switch (transaction) {
    case Transaction::NewOrder:
      return new_order(receipt);
    case Transaction::Payment:
      return payment(receipt);
    case Transaction::CustomerReport:
      return customer_report(receipt);
    case Transaction::OrderStatus:
      return order_status(receipt);
    case Transaction::Delivery:
      return delivery(receipt);
    case Transaction::StockLevel:
      return stock_level(receipt);
    case Transaction::BusinessReport:
      return business_report(receipt);
  }
}

void Terminal::new_order(Receipt& receipt) {
  const std::uint32_t warehouses = company_.sizes().warehouses;
  const auto other = static_cast<std::uint32_t>(
      random_.chance(mix_.remote_order) ? (home_ + 1 + random_.below(warehouses - 1)) % warehouses
                                        : home_);
  const Rooted customer(mutator_, pick_customer(mutator_, district_, random_));
  const Rooted order(mutator_, company_.draft_order(mutator_, customer, {home_, other}, random_));
  {
    const platform::Lock first = company_.lock(mutator_, std::min(home_, other));
    const platform::Lock second =
        other == home_ ? platform::Lock() : company_.lock(mutator_, std::max(home_, other));
    company_.place(mutator_, district_, order);
  }
  print_customer(receipt, customer);
  print_order(receipt, order);
}

void Terminal::payment(Receipt& receipt) {
  const Rooted customer(mutator_, pick_customer(mutator_, district_, random_));
  const Cents amount = draw_payment(random_);
  print_customer(receipt, customer);
  if (random_.chance(kNotedPayments)) {
    mutator_.store(customer, &Customer::notes, make_filler(mutator_, kNotesLength, random_));
  }
  const platform::Lock lock = company_.lock(mutator_, home_);
  company_.pay(mutator_, warehouse_, district_, customer, amount);
  receipt.line("amount", nullptr, amount);
  receipt.line("billed and paid", nullptr, customer->billed, customer->paid);
  receipt.line("payment and takings", nullptr, warehouse_->payments_taken, district_->paid);
}

void Terminal::delivery(Receipt& receipt) {
  const platform::Lock lock = company_.lock(mutator_, home_);
  for (std::size_t number = 0; number < kDistricts; ++number) {
    const Ptr<Order> order = Company::deliver(mutator_, company_.district(mutator_, home_, number));
    if (!order) continue;
    receipt.line("delivered to ",
                 mutator_.load(mutator_.load(order, &Order::customer), &Customer::name), number,
                 order->number, order->total);
  }
}

void Terminal::print_customer(Receipt& receipt, const Rooted<Customer>& customer) {
  receipt.line("customer ", mutator_.load(customer, &Customer::name), home_, customer->number);
  receipt.line("address ", mutator_.load(customer, &Customer::address));
}

void Terminal::print_order(Receipt& receipt, const Rooted<Order>& order) {
  check_order(mutator_, order);
  const Rooted lines(mutator_, mutator_.load(order, &Order::lines));
  for (std::size_t i = 0; i < lines->length(); ++i) {
    const Ptr<OrderLine> line = mutator_.load(lines, i);
    receipt.line("item ", mutator_.load(mutator_.load(line, &OrderLine::item), &Item::name),
                 line->supplier, line->quantity, line->amount);
  }
  receipt.line("order and total", nullptr, order->number, order->total);
}

}  // namespace evaclab::warehouse
