#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "mutators/extremem/shop.hpp"

namespace evaclab::extremem {

/// The logical server threads that one OS thread plays. Each does one of four chores a period.
class Servers {
 public:
  Servers(Mutator& mutator, Shop& shop, unsigned thread, unsigned threads, std::uint64_t seed);

  std::optional<Duration> next_chore() const;
  Activity do_chore();

 private:
  struct Server {
    std::uint64_t number;
    std::uint64_t chores_done;
    Duration due;
    Duration customers_due;
    Duration products_due;
  };

  Activity do_chore(Server& server);
  bool replace_if_due(Table& table, const Replacement& replacement, Duration& due, Duration now);

  Mutator& mutator_;
  Shop& shop_;
  Random random_;
  /// Staggered within the period, so they take turns.
  std::vector<Server> servers_;
  std::size_t turn_ = 0;
};

}  // namespace evaclab::extremem
