#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "mutators/workload.hpp"

namespace evaclab::extremem {

enum class Locking { PerTable, FineGrained, Phased };

/// How often each server thread replaces how many members of a table.
struct Replacement {
  Duration period;
  std::uint64_t count;
};

/// The parameters, ready for use without a look-up.
struct Settings {
  explicit Settings(const Parameters& parameters);

  double visits_per_second() const;

  std::string dictionary_file;
  std::uint64_t words;
  std::uint64_t products;
  std::uint64_t name_words;
  std::uint64_t description_words;
  std::uint64_t customers;
  std::uint64_t piece_length;

  std::uint64_t customer_threads;
  Duration customer_period;
  Duration think_time;
  std::uint64_t keywords;
  bool allow_any_match;
  std::uint64_t review_words;
  std::uint64_t criteria;
  double buy_chance;
  double save_chance;
  Duration browsing_expiration;

  std::uint64_t server_threads;
  Duration server_period;
  std::uint64_t sales_queues;
  std::uint64_t history_queues;
  Replacement customer_replacement;
  Replacement product_replacement;

  Locking locking;
  Duration rebuild_interval;
};

std::vector<Parameter> declare_parameters();

/// Fills in what the user left open, from `live` and from the parameters that are given.
void choose_sizes(Parameters& parameters, const WorkloadContext& context);

/// Throws `BadParameters`.
void reject_contradictions(const Parameters& parameters);

}  // namespace evaclab::extremem
