#include "mutators/containers/queue.hpp"
#include "mutators/plugin.hpp"

using namespace evaclab;

/// What a request may turn out to be. The summary gives the latency of each.
enum class Step { Submit, Finish };
constexpr auto names_of(Step /*tag*/) { return enum_names("submit", "finish"); }

/// A managed object with two references, which come first. `Queue` links it through `next`.
struct Job : Record<2> {
  Job(Ptr<Array<char>> bytes, std::uint64_t number) : payload(bytes), ticket(number) {}
  Field<Job> next;
  Field<Array<char>> payload;
  std::uint64_t ticket;
};

/// What the threads share. The constructor is the set-up.
struct Backlog : Workload {
  Backlog(Mutator& mutator, const Parameters& parameters, const WorkloadContext& context)
      : payload(parameters.size("payload")),
        depth(parameters.count("depth")),
        seed(context.seed),
        jobs(mutator.heap()) {
    jobs.store(mutator, mutator.make<Queue<Job>>());
    for (std::uint64_t ticket = 0; ticket < depth; ++ticket) submit(mutator, ticket);
  }

  void submit(Mutator& mutator, std::uint64_t ticket) {
    const Ptr<Array<char>> bytes = mutator.make_array<char>(payload.count());
    bytes->values()[0] = static_cast<char>(ticket);
    const Rooted job(mutator, mutator.make<Job>(bytes, ticket));  // Waiting for the lock moves it.
    const platform::Lock lock = acquire(mutator, mutex);
    queue::push(mutator, jobs.load(mutator), job);
  }

  /// Null unless more than `depth` jobs wait.
  Ptr<Job> take(Mutator& mutator) {
    const platform::Lock lock = acquire(mutator, mutex);
    const Ptr<Queue<Job>> waiting = jobs.load(mutator);
    return waiting->size > depth ? queue::pop(mutator, waiting) : nullptr;
  }

  static std::uint64_t ticket_of(Mutator& mutator, Ptr<Job> job) {
    const char mark = mutator.load(job, &Job::payload)->values()[0];
    check(mark == static_cast<char>(job->ticket), "a job has another's payload");
    return job->ticket;
  }

  std::unique_ptr<Client> make_client(Mutator& mutator, unsigned thread) override;

  std::uint64_t audit(Mutator& mutator) override {
    std::uint64_t digest = 0;
    queue::for_each(mutator, jobs.load(mutator),
                    [&](Ptr<Job> job) { digest = fold(digest, ticket_of(mutator, job)); });
    return digest;
  }

  Bytes payload;
  std::uint64_t depth;
  std::uint64_t seed;
  platform::Mutex mutex;
  Global<Queue<Job>> jobs;
};

/// One thread's share: it mostly finishes a job if one is ready, and else submits one.
struct Clerk : Client {
  Clerk(Mutator& thread, Backlog& shared, std::uint64_t seed)
      : mutator(thread), backlog(shared), random(seed) {}

  Operation serve(const Request& request) override {
    if (const Ptr<Job> job = random.chance(0.9) ? backlog.take(mutator) : nullptr) {
      digest = fold(digest, Backlog::ticket_of(mutator, job));
      return operation_of(Step::Finish);
    }
    backlog.submit(mutator, request.number);
    return operation_of(Step::Submit);
  }
  std::uint64_t checksum() const override { return digest; }

  Mutator& mutator;
  Backlog& backlog;
  Random random;
  std::uint64_t digest = 0;
};

std::unique_ptr<Client> Backlog::make_client(Mutator& mutator, unsigned thread) {
  return std::make_unique<Clerk>(mutator, *this, fold(seed, thread));
}

void evaclab_add_workloads(std::vector<WorkloadType>& workloads) {
  workloads.push_back({
      .name = "backlog",
      .summary = "Jobs that wait in one queue",
      .parameters = {size_parameter("payload", 1_KiB, "The bytes of a job", Bytes(1), 64_MiB),
                     count_parameter("depth", 10'000, "Jobs that always wait", 0, 100'000'000)},
      .operations = name_list<Step>(),
      .default_rate = [](const Parameters&) { return 200'000.0; },
      .set_up = set_up_as<Backlog>,
  });
}
