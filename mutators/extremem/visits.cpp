#include "mutators/extremem/visits.hpp"

#include <bitset>

namespace evaclab::extremem {
namespace {

/// Rules out most searches of a text at a glance, so that ranking spends its time allocating.
class TrigramFilter {
 public:
  explicit TrigramFilter(std::string_view text) {
    for (; text.size() >= kGram; text.remove_prefix(1)) seen_[bit_of(text)] = true;
  }

  bool may_contain(std::string_view part) const {
    return part.size() < kGram || seen_[bit_of(part)];
  }

 private:
  static constexpr std::size_t kGram = 3;
  static constexpr std::size_t kBits = 1U << 15U;

  static std::size_t bit_of(std::string_view text) {
    const auto letter = [&](std::size_t i) { return static_cast<std::size_t>(text[i] & 31); };
    return letter(0) << 10U | letter(1) << 5U | letter(2);
  }

  std::bitset<kBits> seen_;
};

/// The length of the criterion's longest substring that occurs in the review.
std::size_t longest_match(Mutator& mutator, const Rooted<String>& review,
                          const TrigramFilter& filter, const Rooted<String>& criterion) {
  const std::size_t whole = criterion->length;
  for (std::size_t length = whole; length > 0; --length) {
    for (std::size_t start = 0; start + length <= whole; ++start) {
      const std::string_view part =
          text_of(mutator,
                  length == whole ? criterion.get() : substring(mutator, criterion, start, length));
      if (filter.may_contain(part) &&
          text_of(mutator, review).find(part) != std::string_view::npos) {
        return length;
      }
    }
  }
  return 0;
}

std::uint64_t rank(Mutator& mutator, const Rooted<String>& review,
                   const Rooted<RefArray<String>>& criteria) {
  const TrigramFilter filter(text_of(mutator, review));
  Mutator::compute(review->length * (2 + criteria->length()));
  std::uint64_t score = 0;
  for (std::size_t i = 0; i < criteria->length(); ++i) {
    const Rooted criterion(mutator, mutator.load(criteria, i));
    score += longest_match(mutator, review, filter, criterion);
  }
  return score;
}

}  // namespace

Visits::Visits(Mutator& mutator, Shop& shop, Duration think_time, std::uint64_t seed)
    : mutator_(mutator),
      shop_(shop),
      think_time_(think_time),
      random_(seed),
      thinking_(mutator, mutator.make<Queue<Visit>>()) {}

Ptr<Vector<Product>> Visits::find_candidates(const Rooted<Customer>& customer) {
  const Rooted keywords(mutator_,
                        shop_.dictionary.random_words(mutator_, shop_.settings.keywords, random_));
  const Rooted all(mutator_, shop_.products.matching_all(mutator_, keywords));
  const Rooted any(mutator_, shop_.settings.allow_any_match
                                 ? shop_.products.matching_any(mutator_, keywords)
                                 : all.get());
  shop_.candidates.fetch_add(any->size);

  const Rooted candidates(mutator_, vector::make<Product>(mutator_));
  hash_map::for_each(mutator_, all->size > 0 ? all.get() : any.get(),
                     [&](Ptr<Product> product, Ptr<Object> /*unused*/) {
                       vector::push_back(mutator_, candidates, product);
                     });
  shop_.accounts.add_saved(mutator_, customer, candidates);
  return candidates;
}

void Visits::prepare(const Request& request) {
  const Settings& settings = shop_.settings;
  const std::uint64_t thread = request.number % settings.customer_threads;
  const Ptr<Time> release = mutator_.make<Time>(request.scheduled + settings.customer_period);
  mutator_.store(mutator_.load(shop_.customer_threads.load(mutator_), thread),
                 &CustomerThread::next_release, release);

  const Rooted customer(mutator_, shop_.customers.pick(mutator_, random_));
  const Rooted candidates(mutator_, find_candidates(customer));
  const Rooted prospects(mutator_, mutator_.make_refs<Sale>(candidates->size));
  for (std::size_t i = 0; i < prospects->length(); ++i) {
    const Ptr<String> review =
        shop_.dictionary.random_text(mutator_, settings.review_words, random_);
    const Ptr<Product> product = vector::at(mutator_, candidates.get(), i);
    mutator_.store(prospects, i, mutator_.make<Sale>(customer, product, review));
  }
  shop_.visits.fetch_add(1);
  shop_.reviews.fetch_add(prospects->length());

  const Duration decision = request.scheduled + think_time_;
  const Ptr<RefArray<String>> criteria =
      shop_.dictionary.random_words(mutator_, settings.criteria, random_);
  const Ptr<Visit> visit = mutator_.make<Visit>(prospects, criteria, thread, decision);
  queue::push(mutator_, thinking_.get(), visit);
  if (!next_decision_) next_decision_ = decision;
  digest_ = fold(digest_, fold(customer->id, prospects->length()));
}

/// Null if there is no prospect.
Ptr<Sale> Visits::choose_best(const Rooted<Visit>& visit) {
  const Rooted prospects(mutator_, mutator_.load(visit, &Visit::prospects));
  const Rooted criteria(mutator_, mutator_.load(visit, &Visit::criteria));
  Rooted<Sale> best(mutator_);
  std::uint64_t best_score = 0;
  for (std::size_t i = 0; i < prospects->length(); ++i) {
    mutator_.poll();
    const Rooted review(mutator_, mutator_.load(mutator_.load(prospects, i), &Sale::review));
    const std::uint64_t score = rank(mutator_, review, criteria);
    digest_ = fold(digest_, score);
    if (best && score <= best_score) continue;
    best = mutator_.load(prospects, i);
    best_score = score;
  }
  return best;
}

Activity Visits::decide() {
  const Rooted visit(mutator_, queue::pop(mutator_, thinking_.get()));
  check(visit && visit->decision == next_decision_, "extremem: a thinking customer was lost");
  const Ptr<Visit> following = queue::front(mutator_, thinking_.get());
  next_decision_ = following ? std::optional(following->decision) : std::nullopt;

  const Rooted best(mutator_, choose_best(visit));
  if (!best) return Activity::DoNothing;
  const Settings& settings = shop_.settings;
  const double choice = random_.fraction();
  if (choice < settings.buy_chance) {
    shop_.accounts.buy(mutator_, visit->thread, best);
    return Activity::Buy;
  }
  if (choice >= settings.buy_chance + settings.save_chance) return Activity::Abandon;
  shop_.accounts.save(mutator_, visit->thread, best,
                      visit->decision + settings.browsing_expiration);
  return Activity::Save;
}

}  // namespace evaclab::extremem
