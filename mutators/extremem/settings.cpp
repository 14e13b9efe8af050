#include "mutators/extremem/settings.hpp"

#include <cmath>

#include "mutators/sizing.hpp"

namespace evaclab::extremem {
namespace {

using namespace std::chrono_literals;

constexpr std::uint64_t kMostEntities = 1'000'000'000;
constexpr std::uint64_t kMostWordsInText = 10'000;
constexpr std::uint64_t kMostCustomerThreads = 10'000'000;
constexpr std::uint64_t kMostServerThreads = 10'000;

Locking locking_of(const Parameters& parameters) {
  if (parameters.get<bool>("phased-updates")) return Locking::Phased;
  return parameters.get<bool>("fast-and-furious") ? Locking::FineGrained : Locking::PerTable;
}

Replacement replacement_of(const Parameters& parameters, const std::string& table) {
  return {parameters.time(table + "-replacement-period"),
          parameters.count(table + "-replacement-count")};
}

bool enough_names(std::uint64_t words, std::uint64_t words_in_name, std::uint64_t names) {
  return std::pow(static_cast<double>(words), static_cast<double>(words_in_name)) >=
         static_cast<double>(names);
}

}  // namespace

Settings::Settings(const Parameters& parameters)
    : dictionary_file(parameters.get<std::string>("dictionary-file")),
      words(parameters.count("dictionary-size")),
      products(parameters.count("num-products")),
      name_words(parameters.count("product-name-length")),
      description_words(parameters.count("product-description-length")),
      customers(parameters.count("num-customers")),
      piece_length(parameters.count("max-array-length")),
      customer_threads(parameters.count("customer-threads")),
      customer_period(parameters.time("customer-period")),
      think_time(parameters.time("customer-think-time")),
      keywords(parameters.count("keyword-search-count")),
      allow_any_match(parameters.get<bool>("allow-any-match")),
      review_words(parameters.count("product-review-length")),
      criteria(parameters.count("selection-criteria-count")),
      buy_chance(parameters.number("buy-threshold")),
      save_chance(parameters.number("save-for-later-threshold")),
      browsing_expiration(parameters.time("browsing-expiration")),
      server_threads(parameters.count("server-threads")),
      server_period(parameters.time("server-period")),
      sales_queues(parameters.count("sales-transaction-queue-count")),
      history_queues(parameters.count("browsing-history-queue-count")),
      customer_replacement(replacement_of(parameters, "customer")),
      product_replacement(replacement_of(parameters, "product")),
      locking(locking_of(parameters)),
      rebuild_interval(parameters.time("phased-update-interval")) {}

double Settings::visits_per_second() const {
  return static_cast<double>(customer_threads) / to_seconds(customer_period);
}

std::vector<Parameter> declare_parameters() {
  return {
      live_parameter(kDefaultLivePercent,
                     "dictionary-size, num-products, num-customers, customer-threads and the "
                     "replacement counts"),
      {"dictionary-file", std::string(), "Text file to take words from; empty to generate them"},
      by_rule("1.25 a product",
              count_parameter("dictionary-size", 25'000,
                              "Words kept live; more words, fewer matches", 1, kMostEntities)),
      by_rule("from live", count_parameter("num-products", 20'000, "Products in the catalogue", 1,
                                           kMostEntities)),
      count_parameter("product-name-length", 5, "Words in a name", 1, kMostWordsInText),
      count_parameter("product-description-length", 24, "Words in a description", 0,
                      kMostWordsInText),
      by_rule("from live",
              count_parameter("num-customers", 10'000, "Customers in the table", 1, kMostEntities)),
      count_parameter("max-array-length", 0,
                      "Splits the word, customer and product arrays into pieces; 0 for flat", 0,
                      kMostEntities),
      by_rule("from live",
              count_parameter("customer-threads", 1440, "Logical customers, spread over --threads",
                              1, kMostCustomerThreads)),
      time_parameter("customer-period", 2s, "Time between one customer thread's visits", 1us),
      by_rule("3/4 of the period", time_parameter("customer-think-time", 1500ms,
                                                  "From the start of a visit to its decision")),
      count_parameter("keyword-search-count", 5, "Words in a query", 1, kMostWordsInText),
      {"allow-any-match", true, "Fall back on products that match any keyword"},
      count_parameter("product-review-length", 32, "Words in each candidate's review", 0,
                      kMostWordsInText),
      count_parameter("selection-criteria-count", 8, "Words by which reviews are ranked", 0,
                      kMostWordsInText),
      probability_parameter("buy-threshold", 0.4, "Chance that a visit ends in a purchase"),
      probability_parameter("save-for-later-threshold", 0.4, "Chance that it saves its choice"),
      time_parameter("browsing-expiration", 3s, "Life of a saved item"),
      count_parameter("server-threads", 2, "Logical housekeepers, spread over --threads", 1,
                      kMostServerThreads),
      time_parameter("server-period", 25ms, "Time between one server thread's chores", 1us),
      by_rule("server-threads", count_parameter("sales-transaction-queue-count", 2,
                                                "Queues of pending sales", 1, kMostServerThreads)),
      by_rule("server-threads", count_parameter("browsing-history-queue-count", 2,
                                                "Queues of saved items", 1, kMostServerThreads)),
      by_rule("ten server periods",
              time_parameter("customer-replacement-period", 250ms,
                             "Time between one server thread's customer replacements")),
      by_rule("five a visit", count_parameter("customer-replacement-count", 16,
                                              "Customers replaced each time", 0, kMostEntities)),
      by_rule("ten server periods",
              time_parameter("product-replacement-period", 250ms,
                             "Time between one server thread's product replacements")),
      by_rule("one in two visits",
              count_parameter("product-replacement-count", 64, "Products replaced each time", 0,
                              kMostEntities)),
      {"fast-and-furious", false, "Short locks on parts of a table, not one on the whole"},
      {"phased-updates", false, "Log changes, and apply them to a copy of each table in turn"},
      time_parameter("phased-update-interval", 2s, "Wait between those rebuilds", 1us),
  };
}

void reject_contradictions(const Parameters& parameters) {
  const Settings settings(parameters);
  require(!parameters.get<bool>("fast-and-furious") || !parameters.get<bool>("phased-updates"),
          "fast-and-furious and phased-updates are two ways of locking: choose one");
  require(settings.think_time < settings.customer_period,
          "customer-think-time must be shorter than customer-period");
  require(at_most_one(settings.buy_chance + settings.save_chance),
          "buy-threshold and save-for-later-threshold add up to more than 1");
  for (const std::string table : {"customer", "product"}) {
    require(4 * settings.server_period < replacement_of(parameters, table).period,
            table + "-replacement-period must be longer than four times server-period");
  }
  for (const std::string queues :
       {"sales-transaction-queue-count", "browsing-history-queue-count"}) {
    require(
        parameters.count(queues) <= std::min(settings.server_threads, settings.customer_threads),
        queues + " must not exceed server-threads or customer-threads");
  }
  require(settings.piece_length != 1, "max-array-length must be 0 or at least 2");
  require(enough_names(settings.words, 2, settings.customers),
          "dictionary-size is too small for num-customers different two-word names");
  require(enough_names(settings.words, settings.name_words, settings.products),
          "dictionary-size is too small for num-products different names of product-name-length");
}

}  // namespace evaclab::extremem
