#include "mutators/extremem/servers.hpp"

namespace evaclab::extremem {

Servers::Servers(Mutator& mutator, Shop& shop, unsigned thread, unsigned threads,
                 std::uint64_t seed)
    : mutator_(mutator), shop_(shop), random_(seed) {
  const Settings& settings = shop.settings;
  for (std::uint64_t number = thread; number < settings.server_threads; number += threads) {
    const auto staggered = [&](Duration period) {
      return period / static_cast<Duration::rep>(settings.server_threads) *
             static_cast<Duration::rep>(number + 1);
    };
    servers_.push_back({.number = number,
                        .chores_done = 0,
                        .due = staggered(settings.server_period),
                        .customers_due = staggered(settings.customer_replacement.period),
                        .products_due = staggered(settings.product_replacement.period)});
  }
}

std::optional<Duration> Servers::next_chore() const {
  if (servers_.empty()) return std::nullopt;
  return servers_[turn_].due;
}

Activity Servers::do_chore() {
  Server& server = servers_[turn_];
  const Activity done = do_chore(server);
  ++server.chores_done;
  server.due += shop_.settings.server_period;
  turn_ = (turn_ + 1) % servers_.size();
  return done;
}

Activity Servers::do_chore(Server& server) {
  const Settings& settings = shop_.settings;
  switch ((server.number + server.chores_done) % 4) {
    case 0:
      shop_.accounts.serve_sales(mutator_, server.number);
      return Activity::ServeSales;
    case 1:
      shop_.accounts.expire(mutator_, server.number, server.due);
      return Activity::Expire;
    case 2:
      return replace_if_due(shop_.customers, settings.customer_replacement, server.customers_due,
                            server.due)
                 ? Activity::ReplaceCustomers
                 : Activity::ServerIdle;
    default:
      return replace_if_due(shop_.products, settings.product_replacement, server.products_due,
                            server.due)
                 ? Activity::ReplaceProducts
                 : Activity::ServerIdle;
  }
}

bool Servers::replace_if_due(Table& table, const Replacement& replacement, Duration& due,
                             Duration now) {
  if (now < due) return false;
  table.replace(mutator_, replacement.count, random_);
  due += replacement.period;
  return true;
}

}  // namespace evaclab::extremem
