#pragma once

#include <cstdint>

#include "heap/base/enums.hpp"
#include "mutators/warehouse/company.hpp"
#include "mutators/warehouse/receipt.hpp"
#include "mutators/workload.hpp"

namespace evaclab::warehouse {

enum class Transaction : std::uint8_t {
  NewOrder,
  Payment,
  CustomerReport,
  OrderStatus,
  Delivery,
  StockLevel,
  BusinessReport,
};
constexpr auto names_of(Transaction /*tag*/) {
  return enum_names("new-order", "payment", "customer-report", "order-status", "delivery",
                    "stock-level", "business-report");
}

struct Mix {
  /// They add up to one.
  EnumMap<Transaction, double> chances;
  double remote_order;
};

/// One thread. Each request is a transaction in a random district of a random warehouse.
class Terminal : public Client {
 public:
  Terminal(Mutator& mutator, Company& company, const Mix& mix, std::uint64_t seed);

  Operation serve(const Request& request) override;
  std::uint64_t checksum() const override { return digest_; }

 private:
  Transaction draw_transaction();
  void run(Transaction transaction, Receipt& receipt);

  void new_order(Receipt& receipt);
  void payment(Receipt& receipt);
  void delivery(Receipt& receipt);

  void customer_report(Receipt& receipt);
  void order_status(Receipt& receipt);
  void stock_level(Receipt& receipt);
  void business_report(Receipt& receipt);

  void print_customer(Receipt& receipt, const Rooted<Customer>& customer);
  void print_order(Receipt& receipt, const Rooted<Order>& order);

  Mutator& mutator_;
  Company& company_;
  Mix mix_;
  Random random_;
  std::uint32_t home_ = 0;
  Rooted<Warehouse> warehouse_;
  Rooted<District> district_;
  std::uint64_t digest_ = 0;
};

}  // namespace evaclab::warehouse
