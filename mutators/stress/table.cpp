#include <utility>
#include <vector>

#include "mutators/stress/patterns.hpp"

namespace evaclab::stress {
namespace {

constexpr double kSievedOut = 0.9;
constexpr double kSieveRefill = 0.5;

class TableClient : public Client {
 public:
  TableClient(Mutator& mutator, const StressSettings& settings, std::uint64_t seed)
      : mutator_(mutator),
        settings_(settings),
        random_(seed),
        table_(mutator, mutator.make_refs<Object>(settings.slots)),
        contents_(settings.slots) {}

  Operation serve(const Request& /*request*/) override {
    for (std::uint64_t i = 0; i < settings_.batch; ++i) step();
    return Operation{};
  }

  std::uint64_t checksum() const override { return digest_; }

 private:
  /// What a slot should hold; a size of zero for nothing.
  struct Content {
    std::uint64_t tag = 0;
    Bytes size;
    /// Where the slot is listed in `filled_`.
    std::size_t position = 0;
  };

  void step() {
    if (contents_.empty()) {
      make_item();
    } else if (settings_.pattern == Pattern::Sieve) {
      sieve(next_in_ring());
    } else {
      replace(settings_.pattern == Pattern::Ring ? next_in_ring() : any_slot());
    }
  }

  void sieve(std::size_t slot) {
    if (contents_[slot].size.is_zero()) {
      if (random_.chance(kSieveRefill)) replace(slot);
    } else if (random_.chance(kSievedOut)) {
      drop(slot);
    } else {
      verify(slot);
    }
  }

  void replace(std::size_t slot) {
    drop(slot);
    const auto [item, content] = make_item();
    mutator_.store(table_, slot, item);
    contents_[slot] = content;
    contents_[slot].position = filled_.size();
    filled_.push_back(slot);
    kept_ += content.size;
    while (kept_ > settings_.kept) drop(filled_[random_.below(filled_.size())]);
  }

  std::pair<Ptr<Object>, Content> make_item() {
    const Content content{random_.next(), settings_.items.any_size(random_)};
    digest_ = fold(digest_, content.tag);
    return {settings_.items.make(mutator_, content.size, content.tag), content};
  }

  void drop(std::size_t slot) {
    mutator_.poll();
    if (contents_[slot].size.is_zero()) return;
    verify(slot);
    mutator_.store(table_, slot, Ptr<Object>());
    const std::size_t position = contents_[slot].position;
    contents_[filled_.back()].position = position;
    filled_[position] = filled_.back();
    filled_.pop_back();
    kept_ -= std::exchange(contents_[slot], {}).size;
  }

  void verify(std::size_t slot) {
    settings_.items.verify(mutator_, mutator_.load(table_, slot), contents_[slot].tag);
  }

  std::size_t next_in_ring() { return ring_steps_++ % contents_.size(); }
  std::size_t any_slot() { return random_.below(contents_.size()); }

  Mutator& mutator_;
  StressSettings settings_;
  Random random_;
  Rooted<RefArray<Object>> table_;
  std::vector<Content> contents_;
  std::vector<std::size_t> filled_;
  Bytes kept_;
  std::uint64_t ring_steps_ = 0;
  std::uint64_t digest_ = 0;
};

}  // namespace

std::unique_ptr<Client> make_table_client(Mutator& mutator, const StressSettings& settings,
                                          std::uint64_t seed) {
  return std::make_unique<TableClient>(mutator, settings, seed);
}

}  // namespace evaclab::stress
