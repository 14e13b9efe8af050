#include "heap/cycle/allocator.hpp"

#include <utility>

namespace evaclab {
namespace {

using std::chrono::milliseconds;

constexpr Words kFirstTlab{256};
/// Together the TLABs hold at most about this part of the memory that is left.
constexpr std::uint64_t kTlabShareDivisor = 8;
constexpr Duration kSleepStep = milliseconds(1);
constexpr Duration kLongestAssist = milliseconds(1);
constexpr Duration kNapBetweenAssists = std::chrono::microseconds(50);
constexpr Duration kPatientNap = std::chrono::microseconds(200);
/// The controller has asked its trigger twice by then.
constexpr Duration kLongestIdleness = milliseconds(25);
/// Enough for data of any age to be promoted.
constexpr std::uint64_t kMostCyclesAwaited = kOldestAge.count() + 3;

/// Promotion cannot make room in such a heap.
bool is_nearly_full(const HeapSnapshot& heap) {
  return (heap.young.used + heap.old.used) / heap.capacity() > 0.9;
}

}  // namespace

Fault allocation_fault(const Occupation& occupation) {
  if (!occupation.phase || occupation.kind == CycleKind::Old) return Fault::AllocationIdle;
  constexpr EnumMap<DegenerationPoint, Fault> kFaults{
      {Fault::AllocationIdle, Fault::AllocationRoots, Fault::AllocationMark,
       Fault::AllocationEvacuation, Fault::AllocationUpdateRefs}};
  return kFaults[traits_of(*occupation.phase).point];
}

bool provide(Space& space, const Errand& errand, Words wanted, Urgency urgency) {
  const platform::Lock lock = space.lock();
  const WordRange words = errand.is_object ? space.allocate_object(errand.size, urgency)
                                           : space.allocate_tlab(errand.size, wanted, urgency);
  if (words.empty()) return false;
  if (errand.is_object) {
    errand.thread->start_large_object(words);
  } else {
    errand.thread->start_tlab(words);
  }
  return true;
}

void Allocator::poll() {
  if (collector_.world.is_stopping()) collector_.probes.delay_on(Fault::SlowSafepoint);
  collector_.world.poll(thread_);
}

bool Allocator::make_room(Words size) {
  poll();
  // A pause may take back a TLAB that the controller provided, before the thread wakes to use it.
  while (thread_.tlab_room() < size) {
    thread_.retire_tlab();
    const RegionSize region = collector_.space.regions.region_size();
    const Words wanted = std::min({thread_.wanted_tlab(), share_of_what_is_left(kTlabShareDivisor),
                                   collector_.settings.largest_lab});
    Errand errand{.thread = &thread_, .size = size};
    if (!allocate(errand, std::max({wanted, std::min(kFirstTlab, region.words() / 8), size}))) {
      return false;
    }
  }
  collector_.world.arm(thread_);
  return true;
}

bool Allocator::allocate_object(Words size) {
  poll();
  Errand errand{.thread = &thread_, .size = size, .is_object = true};
  return allocate(errand, size);
}

bool Allocator::allocate(Errand& errand, Words wanted) {
  platform::charge(Cost::SlowPath);
  const std::optional<std::uint64_t> divisor = collector_.policies.pacing->debtor_tlab_divisor();
  if (!pace(to_bytes(wanted)) && divisor) {
    wanted = std::max(errand.size, std::min(wanted, share_of_what_is_left(*divisor)));
  }
  errand.injected = is_made_to_fail();
  if (errand.injected || !(provide(collector_.space, errand, wanted, Urgency::Normal) ||
                           wait_patiently(errand, wanted))) {
    return stall(errand);
  }
  collector_.requests.note_allocation(collector_.space.allocated());
  return true;
}

Words Allocator::share_of_what_is_left(std::uint64_t divisor) const {
  return to_words(collector_.space.available_estimate() /
                  (divisor * collector_.world.thread_count()));
}

bool Allocator::is_made_to_fail() {
  return collector_.probes.injects_any() && collector_.settings.mode != Mode::None &&
         collector_.probes.fault(allocation_fault(collector_.occupation()));
}

bool Allocator::pace(Bytes request) {
  const Pacer& pacer = collector_.pacer;
  if (collector_.settings.mode == Mode::None || pacer.method() == Pacing::None ||
      !pacer.would_exceed(request)) {
    return true;
  }

  const bool assists = pacer.method() == Pacing::Assist;
  const Instant start = platform::now();
  const Instant deadline =
      start + (assists ? kLongestAssist : collector_.policies.pacing->longest_sleep());
  if (deadline <= start) return false;
  const auto in_debt = [&] { return platform::now() < deadline && pacer.would_exceed(request); };
  do {
    if (!assists) {
      nap(kSleepStep);
    } else if (collector_.crew.assist(
                   thread_.copying, [&] { return !collector_.world.is_stopping() && in_debt(); })) {
      collector_.probes.reached(RarePath::Assist);
    } else {
      // With no step to take, all that it can do for the collector is to stay out of the way.
      nap(kNapBetweenAssists);
    }
  } while (in_debt());
  collector_.sink.on_delay(
      {thread_.id, assists ? DelayKind::Assist : DelayKind::Sleep, start, platform::now()});
  return !pacer.would_exceed(request);
}

void Allocator::nap(Duration time) {
  collector_.world.park(thread_, Activity::Pacing);
  platform::sleep_until(platform::now() + time);
  collector_.world.unpark(thread_);
}

bool Allocator::wait_patiently(const Errand& errand, Words wanted) {
  Pacer& pacer = collector_.pacer;
  if (!pacer.is_patient() || collector_.settings.mode == Mode::None) return false;
  const Instant start = platform::now();
  const std::uint64_t first_cycle = pacer.cycles_ended();
  std::uint64_t cycle = first_cycle;
  // Counted in naps, so that a host that holds the process up cannot use it up.
  Duration idle{};
  bool provided = false;
  while (!provided && idle < kLongestIdleness && cycle - first_cycle < kMostCyclesAwaited) {
    nap(kPatientNap);
    const std::uint64_t earlier = std::exchange(cycle, pacer.cycles_ended());
    const bool cycle_ended = cycle != earlier;
    if (cycle_ended) pacer.note_cycle_awaited();
    idle = cycle_ended || collector_.occupation().phase ? Duration() : idle + kPatientNap;
    provided = provide(collector_.space, errand, wanted, Urgency::Normal);
    if (cycle_ended && is_nearly_full(collector_.snapshot())) break;
  }
  // What has not helped once would only put off running out of memory.
  if (!provided) pacer.set_patient(false);
  collector_.sink.on_delay({thread_.id, DelayKind::Sleep, start, platform::now()});
  return provided;
}

bool Allocator::stall(Errand& errand) {
  const Instant start = platform::now();
  collector_.world.park(thread_, Activity::Stalled);
  const bool granted = collector_.requests.submit(errand);
  collector_.world.unpark(thread_);
  collector_.sink.on_delay({thread_.id, DelayKind::Stall, start, platform::now()});
  return granted;
}

}  // namespace evaclab
