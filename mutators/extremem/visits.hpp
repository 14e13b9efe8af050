#pragma once

#include <cstdint>
#include <optional>

#include "mutators/extremem/shop.hpp"

namespace evaclab::extremem {

/// What a customer holds while thinking.
struct Visit : Record<3, 16> {
  Visit(Ptr<RefArray<Sale>> its_prospects, Ptr<RefArray<String>> its_criteria,
        std::uint64_t its_thread, Duration its_decision)
      : prospects(its_prospects),
        criteria(its_criteria),
        thread(its_thread),
        decision(its_decision) {}

  Field<RefArray<Sale>> prospects;
  Field<RefArray<String>> criteria;
  Field<Visit> next;
  /// The logical customer thread.
  std::uint64_t thread;
  Duration decision;
};

/// The visits that one OS thread serves.
class Visits {
 public:
  Visits(Mutator& mutator, Shop& shop, Duration think_time, std::uint64_t seed);

  void prepare(const Request& request);
  std::optional<Duration> next_decision() const { return next_decision_; }
  Activity decide();
  std::uint64_t checksum() const { return digest_; }

 private:
  Ptr<Vector<Product>> find_candidates(const Rooted<Customer>& customer);
  Ptr<Sale> choose_best(const Rooted<Visit>& visit);

  Mutator& mutator_;
  Shop& shop_;
  Duration think_time_;
  Random random_;
  /// In order of decision, since all think equally long.
  Rooted<Queue<Visit>> thinking_;
  std::optional<Duration> next_decision_;
  std::uint64_t digest_ = 0;
};

}  // namespace evaclab::extremem
