#include "heap/phases/marker.hpp"

#include "heap/base/check.hpp"
#include "heap/phases/prefetch_ring.hpp"

namespace evaclab {
namespace {

constexpr std::size_t kEdgesPerStep = 4096;
constexpr std::size_t kFewestEdgesPerStep = 8;
/// Objects with more references go to the queue, to be scanned in slices.
constexpr std::size_t kMostSlotsAtOnce = 256;
constexpr std::size_t kStackHighWater = 2048;
/// Leaves room for emptying the ring when the stack is at its high-water mark.
constexpr std::size_t kStackCapacity =
    kStackHighWater + (PrefetchRing<Ref>::kCapacity + 2) * kMostSlotsAtOnce;

/// An object's age and its region's add up without clamping; old objects count beyond both.
constexpr std::size_t kOldCohorts = 2 * (kOldestAge.count() + 1);
constexpr std::size_t kCohorts = kOldCohorts + kOldestAge.count() + 1;

}  // namespace

struct Marker::Scratch {
  explicit Scratch(std::size_t regions) : live(regions) {}

  std::array<Ref, kStackCapacity> stack{};
  std::vector<Ref> old_roots;
  std::vector<Words> live;
  std::array<Cohort, kCohorts> cohorts{};
};

/// One step. Edges are pushed unmarked and marked on leaving the ring, when both the object and
/// its bitmap word have had time to arrive.
class Marker::Tracer {
 public:
  Tracer(Marker& marker, Scratch& scratch)
      : queue_(marker.queue_),
        scratch_(scratch),
        map_(marker.space_.regions.map()),
        marks_(marker.space_.marks.bits()),
        limits_(marker.limits_.data()),
        cohort_offsets_(marker.cohort_offsets_.data()),
        live_(scratch.live.data()),
        finds_old_roots_(marker.old_marker_ != nullptr),
        takes_census_(marker.scope_ == MarkScope::Young),
        bottom_(scratch.stack.data()),
        top_(bottom_) {}

  [[gnu::always_inline]] std::optional<Bytes> run() {
    if (!claim()) return std::nullopt;
    do {
      trace();
    } while (has_budget() && claim());
    queue_.push({bottom_, top_});
    return to_bytes(marked_);
  }

 private:
  bool has_budget() const {
    return edges_ < platform::scaled_down(kEdgesPerStep, kFewestEdgesPerStep) &&
           top_ < bottom_ + kStackHighWater;
  }

  [[gnu::always_inline]] bool claim() {
    const MarkQueue::Claim claim = queue_.claim(top_);
    top_ += claim.edges;
    scan(claim.slice);
    edges_ += claim.slice.size() / 4;
    return claim.edges > 0 || !claim.slice.empty();
  }

  [[gnu::always_inline]] void trace() {
    PrefetchRing<Ref> ring;
    for (;;) {
      if (has_budget()) {
        while (top_ != bottom_ && !ring.full()) {
          const Ref edge = *--top_;
          map_.object(edge)->prefetch();
          marks_.prefetch(index_of(edge));
          ring.push(edge);
        }
      }
      if (ring.empty()) return;
      ++edges_;
      visit(ring.pop());
    }
  }

  [[gnu::always_inline]] void visit(Ref ref) {
    if (finds_old_roots_ && map_.flags(ref).old) [[unlikely]] {
      scratch_.old_roots.push_back(ref);
      return;
    }
    Object* const object = map_.object(ref);
    platform::charge(Cost::EdgeFollowed);
    platform::touch_mark(Cost::MarkBitMiss, object);
    if (!marks_.set(index_of(ref))) return;
    platform::charge(Cost::ObjectMarked);
    if (platform::kSimulated && takes_census_) platform::charge(Cost::ObjectAged);
    if (platform::touch(Cost::MarkNear, object) && takes_census_) platform::charge(Cost::AgedMiss);
    const Header header = object->header();
    const std::size_t region = index_of(map_.region_of(ref));
    live_[region] += header.size();
    scratch_.cohorts[cohort_offsets_[region] + header.age().count()] += {header.size(), 1};
    marked_ += header.size();

    const std::span<Slot> slots = object->slots(header);
    if (slots.size() > kMostSlotsAtOnce) [[unlikely]] {
      queue_.push_array(slots);
    } else {
      scan(slots);
    }
  }

  [[gnu::always_inline]] void scan(std::span<Slot> slots) {
    platform::charge(Cost::SlotScanned, slots.size());
    for (const Slot& slot : slots) {
      const Ref edge = slot.load();
      *top_ = edge;
      top_ += edge < limits_[index_of(map_.region_of(edge))] ? 1 : 0;
    }
  }

  MarkQueue& queue_;
  Scratch& scratch_;
  const RegionMap map_;
  const BitView marks_;
  const Ref* const limits_;
  const std::uint8_t* const cohort_offsets_;
  Words* const live_;
  const bool finds_old_roots_;
  const bool takes_census_;
  Ref* const bottom_;
  Ref* top_;
  std::size_t edges_ = 0;
  Words marked_;
};

Marker::Marker(Space& space)
    : space_(space), limits_(space.regions.id_limit()), cohort_offsets_(limits_.size()) {}

Marker::~Marker() = default;

void Marker::begin(MarkScope scope, Marker* old_marker) {
  scope_ = scope;
  old_marker_ = old_marker;
  active_ = true;
  platform::charge(Cost::RegionVisited, limits_.size());
  for (Region& region : space_.regions.all()) {
    const std::size_t index = index_of(region.id);
    if (!region.holds_objects() || !covers(scope, region.generation)) {
      limits_[index] = old_marker != nullptr ? old_marker->limits_[index] : Ref::Null;
      continue;
    }
    check(!region.has_marks, "marks-start-clear: a region kept marks from an earlier cycle");
    region.has_marks = true;
    region.mark_top = region.top;
    limits_[index] = compress(region.top);
    cohort_offsets_[index] = static_cast<std::uint8_t>(
        region.generation == Generation::Old ? kOldCohorts : region.age.count());
  }
}

MarkResult Marker::finish() {
  check(queue_.empty(), "marking-is-complete: edges were left in the queue");
  MarkResult result;
  for (const auto& scratch : idle_scratch_) {
    for (std::size_t cohort = 0; cohort < kCohorts; ++cohort) {
      const bool young = cohort < kOldCohorts;
      const Cohort& found = scratch->cohorts[cohort];
      if (young) result.census.at(std::min(Age(cohort), kOldestAge)) += found;
      result.marked[young ? Generation::Young : Generation::Old] += to_bytes(found.words);
      result.objects += found.objects;
    }
  }

  platform::charge(Cost::RegionVisited, limits_.size());
  for (Region& region : space_.regions.all()) {
    if (!region.holds_objects() || !covers(scope_, region.generation)) continue;
    const std::size_t index = index_of(region.id);
    // A region promoted in place since old marking began brought its own marks and live size.
    if (limits_[index] == Ref::Null && region.has_marks) continue;
    Words marked;
    for (const auto& scratch : idle_scratch_) marked += scratch->live[index];
    const Words allocated = distance(region.mark_top, region.top);
    region.has_marks = !marked.is_zero();
    region.live = to_bytes(marked + allocated);
    if (region.generation == Generation::Young) result.allocated += allocated;
  }
  abandon();
  return result;
}

void Marker::abandon() {
  active_ = false;
  queue_.clear();
  for (const auto& scratch : idle_scratch_) {
    std::ranges::fill(scratch->live, Words(0));
    scratch->cohorts = {};
  }
}

void Marker::offer(std::span<const Ref> references) {
  if (!active_) return;
  const RegionMap map = space_.regions.map();
  std::array<Ref, 256> wanted;
  std::size_t count = 0;
  for (const Ref ref : references) {
    // Dropping marked ones here keeps busy mutators from feeding the queue for ever.
    if (ref < limits_[index_of(map.region_of(ref))] && !space_.marks.is_marked(ref)) {
      wanted[count++] = ref;
      if (count == wanted.size()) queue_.push({wanted.data(), std::exchange(count, 0)});
    }
  }
  queue_.push({wanted.data(), count});
}

std::optional<Bytes> Marker::step(CopyContext& /*context*/) {
  if (queue_.empty()) return std::nullopt;
  std::unique_ptr<Scratch> scratch = borrow_scratch();
  const std::optional<Bytes> marked = Tracer(*this, *scratch).run();
  if (old_marker_ != nullptr) old_marker_->queue_.push(scratch->old_roots);
  scratch->old_roots.clear();
  const platform::Lock lock(scratch_mutex_);
  idle_scratch_.push_back(std::move(scratch));
  return marked;
}

std::unique_ptr<Marker::Scratch> Marker::borrow_scratch() {
  const platform::Lock lock(scratch_mutex_);
  if (idle_scratch_.empty()) return std::make_unique<Scratch>(limits_.size());
  std::unique_ptr<Scratch> scratch = std::move(idle_scratch_.back());
  idle_scratch_.pop_back();
  return scratch;
}

}  // namespace evaclab
