#include <algorithm>
#include <cmath>
#include <ranges>

#include "mutators/extremem/dictionary.hpp"
#include "mutators/extremem/products.hpp"
#include "mutators/extremem/settings.hpp"
#include "mutators/sizing.hpp"

namespace evaclab::extremem {
namespace {

constexpr double kProductsShare = 0.66;
constexpr double kCustomersShare = 0.22;
constexpr double kThinkingShare = 0.12;
/// Extremem's own ratio, which keeps the matches of a query the same in any heap.
constexpr double kWordsPerProduct = 1.25;
constexpr double kProductsReplacedPerVisit = 0.5;
constexpr double kCustomersReplacedPerVisit = 5;

double real(std::uint64_t count) { return static_cast<double>(count); }

Bytes size_of_text(std::uint64_t words, const ObjectLayout& layout) {
  return size_of_string(static_cast<std::uint64_t>(real(words) * (kMeanWordLength + 1)), layout);
}

/// The record, its name, its ring and its places in the table, which is about half full.
Bytes size_of_customer(const ObjectLayout& layout) {
  return size_of_record<Customer>(layout) + size_of_text(2, layout) +
         size_of_record<Vector<SavedItem>>(layout) +
         to_bytes(layout.array_size(layout.reference * vector::kFirstCapacity)) +
         size_of_record<HashNode<String, Customer>>(layout) + layout.reference * 4;
}

Bytes size_of_index(const Settings& settings, std::uint64_t words_in_text,
                    const ObjectLayout& layout) {
  const std::uint64_t postings = settings.products * std::min(words_in_text, settings.words);
  const double per_word = real(postings) / real(settings.words);
  const Bytes table = layout.reference * hash_map::table_length_for(at_least_one(per_word));
  const Bytes word = size_of_record<WordIndex::Node>(layout) + size_of_record<IdSet>(layout) +
                     to_bytes(layout.array_size(table)) + size_of_text(1, layout);
  return (word * settings.words).scaled(1 - std::exp(-per_word)) +
         (size_of_record<IdSet::Node>(layout) + size_of_record<Box>(layout)) * postings;
}

/// With the dictionary.
Bytes size_of_products(const Settings& settings, const ObjectLayout& layout) {
  const Bytes product = size_of_record<Product>(layout) + size_of_record<WordIndex::Node>(layout) +
                        size_of_record<Box>(layout) * 2 +
                        size_of_text(settings.name_words, layout) +
                        size_of_text(settings.description_words, layout);
  return product * settings.products + size_of_text(1, layout) * settings.words +
         size_of_index(settings, settings.name_words, layout) +
         size_of_index(settings, settings.description_words, layout);
}

double candidates_per_query(const Settings& settings) {
  const double words = real(settings.keywords * (settings.name_words + settings.description_words));
  return real(settings.products) * (1 - std::exp(-words / real(settings.words)));
}

/// Rough, and the same on every machine: it only keeps the default load within one core.
Duration cost_of_visit(const Settings& settings) {
  const double words = real(settings.review_words);
  const double per_candidate =
      1500 + 60 * words + 0.7 * words * words + 600 * real(settings.criteria);
  return Duration(at_least_one(10'000 + candidates_per_query(settings) * per_candidate));
}

void choose_times(Parameters& parameters) {
  if (parameters.given("customer-think-time")) {
    const Duration fitting = parameters.time("customer-think-time") / 3 * 4;
    parameters.set_unless_given("customer-period",
                                std::max(parameters.time("customer-period"), fitting));
  }
  parameters.set_unless_given("customer-think-time", parameters.time("customer-period") / 4 * 3);
  for (const char* period : {"customer-replacement-period", "product-replacement-period"}) {
    parameters.set_unless_given(period, 10 * parameters.time("server-period"));
  }
}

void choose_tables(Parameters& parameters, Bytes live, const ObjectLayout& layout) {
  parameters.set_unless_given("num-customers",
                              how_many_fit(size_of_customer(layout), live.scaled(kCustomersShare)));
  Settings settings(parameters);
  const std::uint64_t most_words = words_available(settings.dictionary_file);
  const auto size_with = [&](std::uint64_t products) {
    settings.products = products;
    if (!parameters.given("dictionary-size")) {
      const double wanted =
          std::max(real(products) * kWordsPerProduct, 2 * std::sqrt(real(settings.customers)));
      settings.words = std::min(at_least_one(wanted), most_words);
    }
    return size_of_products(settings, layout);
  };
  const auto counts = std::views::iota(1U, 1U << 28U);
  parameters.set_unless_given(
      "num-products", std::uint64_t{*std::ranges::partition_point(counts, [&](unsigned products) {
        return size_with(products) < live.scaled(kProductsShare);
      })});
  size_with(parameters.count("num-products"));
  parameters.set_unless_given("dictionary-size", settings.words);
  require(settings.words <= most_words, "dictionary-size is " + std::to_string(settings.words) +
                                            ", but " + settings.dictionary_file + " has only " +
                                            std::to_string(most_words) + " different words");
}

void choose_load(Parameters& parameters, Bytes live, const ObjectLayout& layout) {
  const Settings settings(parameters);
  const double period = to_seconds(settings.customer_period);
  const Bytes prospect =
      size_of_text(settings.review_words, layout) + size_of_record<Sale>(layout) + layout.reference;
  const Bytes visit = prospect.scaled(1 + candidates_per_query(settings));
  const double thinking = std::max(to_seconds(settings.think_time) / period, 0.01);
  const double by_space = live.scaled(kThinkingShare) / visit / thinking;
  const double by_time = comfortable_rate(cost_of_visit(settings)) * period;
  parameters.set_unless_given("customer-threads",
                              std::max({at_least_one(std::min(by_space, by_time)),
                                        settings.sales_queues, settings.history_queues}));

  const std::uint64_t customer_threads = parameters.count("customer-threads");
  for (const char* queues : {"sales-transaction-queue-count", "browsing-history-queue-count"}) {
    parameters.set_unless_given(queues, std::min(settings.server_threads, customer_threads));
  }
  const double visits_per_server = real(customer_threads) / period / real(settings.server_threads);
  parameters.set_unless_given("customer-replacement-count",
                              at_least_one(kCustomersReplacedPerVisit * visits_per_server *
                                           to_seconds(settings.customer_replacement.period)));
  parameters.set_unless_given("product-replacement-count",
                              at_least_one(kProductsReplacedPerVisit * visits_per_server *
                                           to_seconds(settings.product_replacement.period)));
}

}  // namespace

void choose_sizes(Parameters& parameters, const WorkloadContext& context) {
  const Bytes live = live_target(parameters, context);
  choose_times(parameters);
  choose_tables(parameters, live, context.layout);
  choose_load(parameters, live, context.layout);
}

}  // namespace evaclab::extremem
