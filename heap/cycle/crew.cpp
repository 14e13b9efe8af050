#include "heap/cycle/crew.hpp"

#include <algorithm>

namespace evaclab {
namespace {

/// Calling idle workers back costs a wake-up, so a round is at least this long.
constexpr unsigned kFewestStepsPerRound = 8;
/// More workers cost a phase a wake-up or two, so they are called only once it has lasted several.
constexpr Duration kShortPhase = std::chrono::microseconds(250);
/// From then on they are called at once, since a single step may be long.
constexpr Duration kShortPause = std::chrono::milliseconds(1);

}  // namespace

Crew::Crew(const HeapSettings& settings, platform::Probes& probes)
    : probes_(probes),
      concurrent_team_(settings.gc_threads),
      parallel_team_(settings.parallel_gc_threads),
      executor_({concurrent_team_, parallel_team_}),
      workers_(std::max(concurrent_team_, parallel_team_)) {}

bool Crew::run(Work& work, const std::function<bool()>& interrupted) {
  return run_with(concurrent_team_, work, interrupted);
}

void Crew::finish(Work& work) {
  // Changing teams costs a wake-up too, which a few more workers would not repay.
  if (parallel_team_ >= 2 * concurrent_team_) {
    const Instant deadline = std::min(platform::now() + kShortPhase, pause_start_ + kShortPause);
    run(work, [&] { return platform::now() >= deadline; });
  }
  run_with(parallel_team_, work, [] { return false; });
}

bool Crew::run_with(unsigned team, Work& work, const std::function<bool()>& interrupted) {
  while (work.has_unclaimed()) {
    if (interrupted()) return false;
    open(work);
    do {
      run_round(team, work, interrupted);
    } while (work.has_unclaimed() && !interrupted());
    // An assist that is still inside may yet give work back.
    close_and_drain();
  }
  return true;
}

// A worker that finds nothing to claim leaves rather than wait for a sibling. If work turns up
// after that, the others end the round so that the next one calls everybody again.
void Crew::run_round(unsigned team, Work& work, const std::function<bool()>& interrupted) {
  platform::Atomic<bool> someone_left{false};
  executor_.run(team, [&](unsigned index) {
    Worker& worker = workers_[index];
    const Instant start = platform::now();
    unsigned steps = 0;
    while (step(worker.context)) {
      ++steps;
      probes_.delay_on(Fault::StalledWorker);
      if (interrupted()) break;
      if (steps >= kFewestStepsPerRound && someone_left.load() && work.has_unclaimed()) break;
    }
    someone_left.store(true);
    if (steps == 0) return;
    if (!worker.busy) worker.busy = {.worker = index, .start = start};
    worker.busy->end = platform::now();
  });
}

bool Crew::assist(CopyContext& context, const std::function<bool()>& wanted) {
  {
    const platform::Lock lock(gate_);
    if (open_ == nullptr) return false;
  }
  const Duration before = platform::thread_cpu_time();
  bool stepped = false;
  while (wanted() && step(context)) stepped = true;
  other_time_.fetch_add((platform::thread_cpu_time() - before).count());
  return stepped;
}

void Crew::stand_by(const std::function<void()>& check) {
  const platform::Untimed untimed;
  const Duration before = executor_.cpu_time();
  check();
  other_time_.fetch_add((before - executor_.cpu_time()).count());
}

bool Crew::step(CopyContext& context) {
  platform::Lock lock(gate_);
  Work* const work = open_;
  if (work == nullptr) return false;
  ++inside_;
  lock.unlock();

  std::optional<Bytes> done;
  try {
    done = work->step(context);
  } catch (...) {
    leave();
    throw;
  }
  if (done) progress_.fetch_add(done->count());
  leave();
  return done.has_value();
}

void Crew::leave() {
  const platform::Lock lock(gate_);
  if (--inside_ == 0 && open_ == nullptr) drained_.notify_one();
}

void Crew::open(Work& work) {
  const platform::Lock lock(gate_);
  open_ = &work;
}

void Crew::close_and_drain() {
  platform::Lock lock(gate_);
  open_ = nullptr;
  while (inside_ > 0) drained_.wait(lock);
}

}  // namespace evaclab
