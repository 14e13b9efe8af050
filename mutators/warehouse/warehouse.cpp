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

/// What one of each takes, with all that belongs to it.
struct Footprints {
  explicit Footprints(const ObjectLayout& layout) {
    const auto text = [&](std::size_t length) { return size_of_string(length, layout); };
    const Bytes slot = layout.reference;
    const Bytes entry = size_of_record<TreeNode<Box, Order>>(layout) + size_of_record<Box>(layout);
    item = slot + size_of_record<Item>(layout) + text(kNameLength);
    stock = slot + size_of_record<Stock>(layout) + text(kShelfLength);
    customer = slot + size_of_record<Customer>(layout) + text(kNameLength) + text(kAddressLength) +
               text(kNotesLength);
    order = entry + size_of_record<Order>(layout) + layout.array_header +
            (slot + size_of_record<OrderLine>(layout)) * ((kFewestLines + kMostLines) / 2);
    payment = entry + size_of_record<Payment>(layout);
  }

  Bytes warehouse(const Sizes& sizes) const {
    return stock * sizes.items + payment * sizes.history +
           (order * sizes.open_orders + customer * sizes.customers_per_district) * kDistricts;
  }

  Bytes item;
  Bytes stock;
  Bytes customer;
  Bytes order;
  Bytes payment;
};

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

void resolve(Parameters& parameters, const WorkloadContext& context) {
  mix_of(parameters);
  const Bytes live = live_target(parameters, context);
  const Footprints size_of(context.layout);
  const Bytes each = parameters.given("customers-per-district")
                         ? size_of.warehouse(sizes_of(parameters))
                         : kUsualWarehouse;
  // With two, orders can cross.
  parameters.set_unless_given("warehouses", std::max<std::uint64_t>(2, how_many_fit(each, live)));

  const Bytes share = live / parameters.count("warehouses");
  const auto shrink_to_fit = [&](const std::string& name, Bytes size, Bytes room) {
    parameters.set_unless_given(name, std::min(parameters.count(name), how_many_fit(size, room)));
  };
  shrink_to_fit("items", size_of.stock, share / 6);
  shrink_to_fit("open-orders", size_of.order * kDistricts, share / 100);
  shrink_to_fit("history", size_of.payment, share / 200);

  Sizes without_customers = sizes_of(parameters);
  without_customers.customers_per_district = 0;
  const Bytes taken = size_of.warehouse(without_customers) +
                      size_of.item * without_customers.items / without_customers.warehouses;
  parameters.set_unless_given("customers-per-district", how_many_fit(size_of.customer * kDistricts,
                                                                     share.minus_or_zero(taken)));
}

/// A small company allocates about its own size each second, so that small heaps keep up.
double default_rate(const Parameters& parameters) {
  const Sizes sizes = sizes_of(parameters);
  const std::uint64_t by_size = how_many_fit(
      kBytesPerRequest, Footprints(ObjectLayout()).warehouse(sizes) * sizes.warehouses);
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
