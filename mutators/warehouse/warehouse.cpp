#include <algorithm>
#include <memory>

#include "mutators/built_in.hpp"
#include "mutators/sizing.hpp"
#include "mutators/warehouse/terminal.hpp"

namespace evaclab {
namespace warehouse {
namespace {

constexpr Bytes kUsualWarehouse = 16_MiB;
constexpr Bytes kBytesPerRequest = 6_KiB;
constexpr Duration kCostOfRequest = std::chrono::microseconds(6);

constexpr Bytes kMapEntry{sizeof(TreeNode<Box, Order>) + sizeof(Box)};
constexpr Bytes kBytesPerItem = Bytes(sizeof(Slot) + sizeof(Item)) + size_of_string(kNameLength);
constexpr Bytes kBytesPerStock = Bytes(sizeof(Slot) + sizeof(Stock)) + size_of_string(kShelfLength);
constexpr Bytes kBytesPerCustomer = Bytes(sizeof(Slot) + sizeof(Customer)) +
                                    size_of_string(kNameLength) + size_of_string(kAddressLength) +
                                    size_of_string(kNotesLength);
constexpr Bytes kBytesPerOrder =
    kMapEntry + Bytes(sizeof(Order) + sizeof(Object)) +
    Bytes(sizeof(Slot) + sizeof(OrderLine)) * ((kFewestLines + kMostLines) / 2);
constexpr Bytes kBytesPerPayment = kMapEntry + Bytes(sizeof(Payment));

constexpr EnumMap<Transaction, double> kUsualWeights{{30, 30, 30, 3.3, 3.3, 3.3, 0.01}};

std::string weight_name(Transaction transaction) {
  return std::string(name_of(transaction)) + "-weight";
}

Sizes sizes_of(const Parameters& parameters) {
  return {.warehouses = static_cast<std::uint32_t>(parameters.count("warehouses")),
          .items = static_cast<std::uint32_t>(parameters.count("items")),
          .customers_per_district =
              static_cast<std::uint32_t>(parameters.count("customers-per-district")),
          .open_orders = parameters.count("open-orders"),
          .history = parameters.count("history")};
}

Mix mix_of(const Parameters& parameters) {
  Mix mix{.remote_order = parameters.number("remote-orders")};
  double total = 0;
  for (const Transaction each : all_of<Transaction>())
    total += parameters.number(weight_name(each));
  require(total > 0, "the weight of at least one transaction must be above 0");
  for (const Transaction each : all_of<Transaction>()) {
    mix.chances[each] = parameters.number(weight_name(each)) / total;
  }
  return mix;
}

Bytes size_of_warehouse(const Sizes& sizes) {
  return kBytesPerStock * sizes.items + kBytesPerPayment * sizes.history +
         (kBytesPerOrder * sizes.open_orders + kBytesPerCustomer * sizes.customers_per_district) *
             kDistricts;
}

void resolve(Parameters& parameters, const WorkloadContext& context) {
  mix_of(parameters);
  const Bytes live = live_target(parameters, context);
  const Bytes each = parameters.given("customers-per-district")
                         ? size_of_warehouse(sizes_of(parameters))
                         : kUsualWarehouse;
  // With two, orders can cross.
  parameters.set_unless_given("warehouses", std::max<std::uint64_t>(2, how_many_fit(each, live)));

  const Bytes share = live / parameters.count("warehouses");
  const auto shrink_to_fit = [&](const std::string& name, Bytes size, Bytes room) {
    parameters.set_unless_given(name, std::min(parameters.count(name), how_many_fit(size, room)));
  };
  shrink_to_fit("items", kBytesPerStock, share / 6);
  shrink_to_fit("open-orders", kBytesPerOrder * kDistricts, share / 100);
  shrink_to_fit("history", kBytesPerPayment, share / 200);

  Sizes without_customers = sizes_of(parameters);
  without_customers.customers_per_district = 0;
  const Bytes taken = size_of_warehouse(without_customers) +
                      kBytesPerItem * without_customers.items / without_customers.warehouses;
  parameters.set_unless_given("customers-per-district", how_many_fit(kBytesPerCustomer * kDistricts,
                                                                     share.minus_or_zero(taken)));
}

/// A small company allocates about its own size each second, so that small heaps keep up.
double default_rate(const Parameters& parameters) {
  const Sizes sizes = sizes_of(parameters);
  const std::uint64_t by_size =
      how_many_fit(kBytesPerRequest, size_of_warehouse(sizes) * sizes.warehouses);
  return static_cast<double>(std::min(by_size, at_least_one(comfortable_rate(kCostOfRequest))));
}

std::vector<Parameter> declare_parameters() {
  constexpr std::uint64_t kMost = 100'000'000;
  std::vector<Parameter> parameters = {
      live_parameter(kDefaultLivePercent, "the next five"),
      by_rule("from live",
              count_parameter("warehouses", 2, "Warehouses, each of ten districts", 1, 100'000)),
      by_rule("20000, or fewer to fit",
              count_parameter("items", 20'000, "Items in the catalogue and in each warehouse", 1,
                              kMost)),
      by_rule("from live", count_parameter("customers-per-district", 3000,
                                           "Customers in each district", 1, kMost)),
      by_rule("30, or fewer to fit",
              count_parameter("open-orders", 30,
                              "Open orders of a district at first; at most twice that", 1, kMost)),
      by_rule("1000, or less to fit",
              count_parameter("history", 1000, "Payments that each warehouse remembers", 1, kMost)),
      probability_parameter("remote-orders", 0.1, "Chance that an order draws on two warehouses"),
  };
  for (const Transaction each : all_of<Transaction>()) {
    parameters.push_back(number_parameter(
        weight_name(each), kUsualWeights[each],
        "Weight of " + std::string(name_of(each)) + " in the mix of transactions", 0, 1e6));
  }
  return parameters;
}

class Wholesaler : public Workload {
 public:
  Wholesaler(Mutator& mutator, const Parameters& parameters, const WorkloadContext& context)
      : mix_(mix_of(parameters)),
        seed_(context.seed),
        company_(mutator, sizes_of(parameters), Random(context.seed)) {}

  std::unique_ptr<Client> make_client(Mutator& mutator, unsigned thread) override {
    return std::make_unique<Terminal>(mutator, company_, mix_, fold(seed_, thread));
  }

  std::uint64_t audit(Mutator& mutator) override { return company_.audit(mutator); }

 private:
  Mix mix_;
  std::uint64_t seed_;
  Company company_;
};

}  // namespace
}  // namespace warehouse

WorkloadType warehouse_workload() {
  return {
      .name = "warehouse",
      .summary = "Order processing in which nearly everything dies within its request",
      .parameters = warehouse::declare_parameters(),
      .operations = name_list<warehouse::Transaction>(),
      .resolve = warehouse::resolve,
      .default_rate = warehouse::default_rate,
      .set_up = set_up_as<warehouse::Wholesaler>,
  };
}

}  // namespace evaclab
