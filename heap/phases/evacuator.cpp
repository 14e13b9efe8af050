#include "heap/phases/evacuator.hpp"

#include "heap/base/sabotage.hpp"

namespace evaclab {
namespace {

constexpr std::uint64_t kScaledLabWaste = 32;
constexpr Words kUselessRemainder{3};

constexpr Fault fault_of(Account account) {
  if (account == Account::Young) return Fault::YoungCopy;
  return account == Account::Promotion ? Fault::Promotion : Fault::OldCopy;
}

Ref resolve(Ref ref, Header header) { return header.is_forwarded() ? header.copy() : ref; }

bool forward(Object* original, Header& expected, Ref copy) {
  if (sabotaged(Protection::ForwardingCas)) expected = original->header();
  return original->replace_header(expected, Header::forwarding_to(copy));
}

bool first_refers_to(Object& object, Ref target) {
  const Header header = object.header();
  return !header.is_forwarded() && header.reference_count() > 0 &&
         object.slots(header).front().load() == target;
}

void count_failure(LabUse& use, Bytes size) {
  ++use.failed_objects;
  use.failed_bytes += size;
}

}  // namespace

Evacuator::Evacuator(Space& space, const LabPolicy& labs, Words smallest_lab,
                     platform::Probes& probes)
    : space_(space),
      map_(space.regions.map()),
      labs_(labs),
      smallest_lab_(smallest_lab),
      probes_(probes),
      injects_faults_(probes.injects_any()),
      kept_(space.regions.id_limit()) {}

void Evacuator::begin(Age tenuring_threshold, bool ages_survivors) {
  tenuring_threshold_ = tenuring_threshold;
  ageing_ = Age(ages_survivors ? 1 : 0);
  // Relaxed: the end of the pause publishes it.
  for (auto& kept : kept_) kept.store(false, std::memory_order_relaxed);
  copiers_ = {};
  census_ = {};
  forget_failures();
}

[[gnu::always_inline]] inline Evacuator::Place Evacuator::place(Account account, Words size,
                                                                CopyContext& context) {
  if (injects_faults_ && probes_.fault(fault_of(account))) [[unlikely]] {
    return {.injected_failure = true};
  }
  CopyLab& lab = context.labs[account];
  if (size > lab.remainder()) [[unlikely]] {
    return place_slowly(account, size, lab);
  }
  return {std::exchange(lab.top, lab.top + size.count()), true};
}

[[gnu::always_inline]] inline void Evacuator::remember_young_targets(Object* copy,
                                                                     Header header) const {
  if (sabotaged(Protection::PromotedBits)) return;
  platform::charge(Cost::ObjectPromoted);
  platform::charge(Cost::SlotPromoted, header.reference_count());
  platform::dirty_cards(copy, to_bytes(header.size()));
  for (const Slot& slot : copy->slots(header)) {
    if (map_.flags(slot.load()).young) space_.remembered.current().insert(slot);
  }
}

/// Replaces `ref` with the object's final place. Returns its size if this call dealt with it.
[[gnu::always_inline]] inline Words Evacuator::evacuate_inline(Ref& ref, const Region& region,
                                                               CopyContext& context) {
  Object* const original = map_.object(ref);
  const Header header = original->header();
  if (header.is_forwarded() || header.is_self_forwarded()) {
    ref = resolve(ref, header);
    return Words(0);
  }

  const Words size = header.size();
  const Age age = std::min(header.age() + region.age, kOldestAge);
  Account wanted = age >= tenuring_threshold_ ? Account::Promotion : Account::Young;
  if (region.generation == Generation::Old) wanted = Account::Old;
  Account account = wanted;
  Place to = place(account, size, context);
  if (to.start == nullptr && account == Account::Promotion) [[unlikely]] {
    account = Account::Young;
    to = place(account, size, context);
  }
  if (to.start == nullptr) [[unlikely]] {
    ref = fail_copy(ref, header, {account, to_bytes(size), to.injected_failure}, context);
    return size;
  }

  platform::charge(Cost::ObjectCopied);
  platform::charge(Cost::WordCopied, size.count());
  platform::touch_in_order(Cost::CopyMiss, original);
  platform::touch_new(to.start, to_bytes(size));
  const Age new_age = std::min(age + ageing_, kOldestAge);
  platform::copy_speculatively(to.start + 1, original->address() + 1, size - Words(1));
  Object::at(to.start)->set_header(header.with_age(new_age));
  if (Header seen = header; !forward(original, seen, compress(to.start))) [[unlikely]] {
    take_back(to, size, context.labs[account], context.is_mutator);
    ref = resolve(ref, seen);
    return Words(0);
  }

  context.labs[account].use.copied += to_bytes(size);
  if (account == Account::Young) {
    context.census.at(new_age) += {size, 1};
    if (wanted != account) count_failure(context.labs[wanted].use, to_bytes(size));
  } else {
    remember_young_targets(Object::at(to.start), header);
  }
  ref = compress(to.start);
  return size;
}

Ref Evacuator::evacuate(Ref ref, CopyContext& context) {
  const Ref original = ref;
  const Words size = evacuate_inline(ref, space_.regions[map_.region_of(ref)], context);
  if (context.is_mutator && !size.is_zero() && ref != original) {
    probes_.reached(RarePath::MutatorWonCopy);
  }
  return ref;
}

Bytes Evacuator::evacuate_marked(WordRange words, CopyContext& context) {
  const Region& region = space_.regions[map_.region_of(compress(words.data()))];
  platform::charge(Cost::CopyBitmapWord, words.size() / BitView::kBitsPerWord);
  Words moved;
  const auto move = [&](Ref ref) { moved += evacuate_inline(ref, region, context); };
  // A part is often made just before its holder. Copied after it instead, its start shares a cache
  // line with the reference that leads there. A JVM does not do that, and has more misses for it.
  Ref waiting = Ref::Null;
  for_each_marked(space_, words, [&](Ref ref) {
    const bool holds_waiting = !platform::has_cards() && waiting != Ref::Null &&
                               first_refers_to(*map_.object(ref), waiting);
    const Ref next = holds_waiting ? ref : std::exchange(waiting, ref);
    if (next != Ref::Null) move(next);
  });
  if (waiting != Ref::Null) move(waiting);
  return to_bytes(moved);
}

Evacuator::Place Evacuator::place_slowly(Account account, Words size, CopyLab& lab) {
  if (lab.refused && size >= *lab.refused) return {};
  platform::charge(Cost::SlowPath);
  const platform::Lock lock = space_.lock();
  if (lab.size.is_zero()) ++copiers_[account];
  // In a scaled heap a LAB holds few objects, and what one of them leaves is too much to give up.
  const bool keeps = platform::is_scaled() &&
                     lab.remainder() > std::max(lab.size / kScaledLabWaste, kUselessRemainder);
  if (!keeps)
    lab.size = labs_.next_size({.account = account,
                                .previous = lab.size,
                                .unclaimed = space_.ledger[account].unclaimed,
                                .copiers = copiers_[account]});
  // As in Shenandoah, a GCLAB is given up whatever is left in it, but a PLAB only when nearly full.
  const bool refill =
      !keeps && size <= lab.size &&
      (account == Account::Young || platform::is_scaled() || lab.remainder() < smallest_lab_);
  const WordRange words = space_.allocate_copies(account, size, refill ? lab.size : size);
  if (words.empty()) {
    lab.refused = size;
    return {};
  }
  lab.use.granted += Bytes(words.size_bytes());
  if (refill) {
    fill(lab.top, lab.remainder());
    lab.top = words.data() + size.count();
    lab.end = words.data() + words.size();
  }
  return {words.data(), refill};
}

Ref Evacuator::fail_copy(Ref ref, Header header, CopyFailure failure, CopyContext& context) {
  if (!map_.object(ref)->replace_header(header, header.self_forwarded())) {
    return resolve(ref, header);
  }
  probes_.reached(RarePath::SelfForwarding);
  kept_[index_of(map_.region_of(ref))].store(true);
  count_failure(context.labs[failure.account].use, failure.size);
  if (!failed_[failure.account].exchange(true)) {
    const platform::Lock lock(failures_mutex_);
    failures_.push_back(failure);
    new_failures_.store(failures_.size());
  }
  return ref;
}

void Evacuator::take_back(Place place, Words size, CopyLab& lab, bool by_mutator) {
  probes_.reached(by_mutator ? RarePath::MutatorLostCopy : RarePath::WorkerLostCopy);
  if (place.in_lab) {
    lab.top = place.start;
  } else {
    fill(place.start, size);
    lab.use.discarded += to_bytes(size);
  }
}

void Evacuator::settle(CopyContext& context) {
  for (const Account account : all_of<Account>()) {
    CopyLab& lab = context.labs[account];
    fill(lab.top, lab.remainder());
    space_.ledger.settle(account, lab.use);
    lab = {};
  }
  for (Age age(0); age <= kOldestAge; age += Age(1)) census_.at(age) += context.census.at(age);
  context.census = {};
}

std::optional<CopyFailure> Evacuator::take_failure() {
  const platform::Lock lock(failures_mutex_);
  if (failures_.empty()) return std::nullopt;
  const CopyFailure failure = failures_.front();
  failures_.erase(failures_.begin());
  new_failures_.store(failures_.size());
  return failure;
}

void Evacuator::forget_failures() {
  for (auto& failed : failed_.values) failed.store(false);
  failures_.clear();
  new_failures_.store(0);
}

}  // namespace evaclab
