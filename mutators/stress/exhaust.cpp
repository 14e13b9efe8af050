#include "heap/api/parked.hpp"
#include "mutators/stress/patterns.hpp"

namespace evaclab::stress {
namespace {

struct Link : Record<2> {
  Link(Ptr<Object> its_item, Ptr<Link> earlier) : item(its_item), next(earlier) {}

  Field<Object> item;
  Field<Link> next;
};

class ExhaustingClient : public Client {
 public:
  ExhaustingClient(Mutator& mutator, const Items& items, platform::Mutex& turn, std::uint64_t seed)
      : mutator_(mutator), items_(items), turn_(turn), digest_(seed) {}

  Operation serve(const Request& request) override {
    const platform::Lock lock = acquire(mutator_, turn_);
    // How much fits depends on the collector, so it must leave no mark on the digest.
    Random random(digest_ = fold(digest_, request.number));
    Rooted<Link> chain(mutator_);
    std::uint64_t length = 0;
    try {
      for (;; ++length) extend(chain, length, random);
    } catch (const OutOfMemory&) {
      verify_and_drop(chain, length);
    }
    const std::uint64_t recovered = length / 2 + 1;
    for (std::uint64_t tag = 0; tag < recovered; ++tag) extend(chain, tag, random);
    verify_and_drop(chain, recovered);
    return Operation{};
  }

  std::uint64_t checksum() const override { return digest_; }

 private:
  void extend(Rooted<Link>& chain, std::uint64_t tag, Random& random) {
    const Ptr<Object> item = items_.make(mutator_, items_.any_size(random), tag);
    chain = mutator_.make<Link>(item, chain);
  }

  void verify_and_drop(Rooted<Link>& chain, std::uint64_t length) {
    for (; chain; chain = mutator_.load(chain, &Link::next)) {
      items_.verify(mutator_, mutator_.load(chain, &Link::item), --length);
      mutator_.poll();
    }
    check(length == 0, "stress: a chain has lost links");
  }

  Mutator& mutator_;
  Items items_;
  platform::Mutex& turn_;
  std::uint64_t digest_;
};

}  // namespace

std::unique_ptr<Client> make_exhausting_client(Mutator& mutator, const StressSettings& settings,
                                               platform::Mutex& turn, std::uint64_t seed) {
  return std::make_unique<ExhaustingClient>(mutator, settings.items, turn, seed);
}

}  // namespace evaclab::stress
