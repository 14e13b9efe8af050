#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "heap/base/object_layout.hpp"
#include "heap/base/parameters.hpp"
#include "heap/base/units.hpp"

namespace evaclab {

class Mutator;

/// A position in `WorkloadType::operations`.
enum class Operation : std::uint8_t {};

/// For a workload whose operations are the `name_list` of an enum.
template <class Enum>
constexpr Operation operation_of(Enum value) {
  return static_cast<Operation>(value);
}

/// Thread t of n serves the requests numbered t, t + n, t + 2n and so on.
struct Request {
  std::uint64_t number = 0;
  /// Since the load began. Decisions use this, never the clock, so that runs repeat.
  Duration scheduled{};
};

/// One thread's share of a workload. It is made, used and destroyed on that thread, so it may keep
/// its mutator and have `Rooted` members.
class Client {
 public:
  virtual ~Client() = default;

  virtual Operation serve(const Request& request) = 0;

  /// When deferred work is next due, such as the end of a think time. The driver runs requests and
  /// follow-ups in order of scheduled time. Follow-ups have their own latency and are not ops.
  virtual std::optional<Duration> next_follow_up() const { return std::nullopt; }
  virtual Operation follow_up() { return Operation{}; }

  /// A digest of what this client has computed.
  virtual std::uint64_t checksum() const = 0;
};

/// A number that describes the load itself, such as the mean size of a query's result.
struct Figure {
  std::string name;
  double value = 0;
};

/// The data that a workload's threads share. Its constructor is the set-up, and keeps what it
/// builds in `Global`s. Damage to the data is reported with `check` or `fail`.
class Workload {
 public:
  virtual ~Workload() = default;

  /// Called on all threads at once.
  virtual std::unique_ptr<Client> make_client(Mutator& mutator, unsigned thread) = 0;

  /// When the request is due that a steady rate would schedule at `steady`. Must not decrease.
  virtual Duration reschedule(Duration steady) const { return steady; }

  /// Checks the shared data once every client is gone, and returns a digest of it.
  virtual std::uint64_t audit(Mutator& mutator) = 0;

  /// Asked for once every client is gone. They cover the warm-up too.
  virtual std::vector<Figure> figures() const { return {}; }
};

struct WorkloadContext {
  Bytes heap;
  RegionSize region_size;
  unsigned threads = 1;
  std::uint64_t seed = 0;
  /// Requests a second by which requests are scheduled: the default rate in a closed loop.
  /// `WorkloadType::resolve` sees zero unless the user gave a rate.
  double rate = 0;
  ObjectLayout layout;
};

/// What is left of a load for `--scale`.
struct ShrunkLoad {
  /// Of those that have kept their size.
  Bytes largest_object;
  std::uint64_t live_objects = 0;
  /// The driver is to make one request for every so many. A power of two.
  unsigned thinning = 1;
};

/// A kind of workload, built in or from a plugin.
struct WorkloadType {
  std::string name;
  std::string summary;
  std::vector<Parameter> parameters;
  std::vector<std::string> operations = {"request"};
  /// Turns relative sizes into absolute ones and throws `BadParameters` for contradictions.
  /// Given its own results as the user's choices, it leaves them alone in any heap. May be empty.
  std::function<void(Parameters&, const WorkloadContext&)> resolve;
  /// Requests a second, for resolved parameters.
  std::function<double(const Parameters&)> default_rate;
  std::function<std::unique_ptr<Workload>(Mutator&, const Parameters&, const WorkloadContext&)>
      set_up;
  /// Whether the load follows a schedule or leaks, so that its heap has no steady state for the
  /// warm-up to wait for. For resolved parameters. May be empty, which means that it does neither.
  std::function<bool(const Parameters&)> changes_over_time = nullptr;
  /// Changes resolved parameters so that one part in `scale` of the objects is kept, and made each
  /// second. May be empty, which means that the load cannot be scaled.
  std::function<ShrunkLoad(Parameters&, unsigned scale)> shrink = nullptr;
};

/// A `WorkloadType::set_up` for a workload whose constructor takes the same arguments.
template <class Concrete>
std::unique_ptr<Workload> set_up_as(Mutator& mutator, const Parameters& parameters,
                                    const WorkloadContext& context) {
  return std::make_unique<Concrete>(mutator, parameters, context);
}

/// The default workload comes first.
std::vector<WorkloadType> built_in_workloads();

}  // namespace evaclab
