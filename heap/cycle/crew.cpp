#include "heap/cycle/crew.hpp"

namespace evaclab {
namespace {

/// Calling idle workers back costs a wake-up, so a round is at least this long.
constexpr unsigned kFewestStepsPerRound = 8;

}  // namespace

Crew::Crew(unsigned workers, platform::Probes& probes)
    : probes_(probes), executor_(workers), workers_(workers) {}

bool Crew::run(Work& work, const std::function<bool()>& interrupted) {
  while (work.has_unclaimed()) {
    if (interrupted()) return false;
    open(work);
    do {
      run_round(work, interrupted);
    } while (work.has_unclaimed() && !interrupted());
    // An assist that is still inside may yet give work back.
    close_and_drain();
  }
  return true;
}

void Crew::finish(Work& work) {
  run(work, [] { return false; });
}

// A worker that finds nothing to claim leaves rather than wait for a sibling. If work turns up
// after that, the others end the round so that the next one calls everybody again.
void Crew::run_round(Work& work, const std::function<bool()>& interrupted) {
  platform::Atomic<bool> someone_left{false};
  executor_.run([&](unsigned index) {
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
  assist_time_.fetch_add((platform::thread_cpu_time() - before).count());
  return stepped;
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
