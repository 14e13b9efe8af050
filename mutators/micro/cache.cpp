#include <cstdint>
#include <memory>

#include "heap/api/global.hpp"
#include "heap/base/random.hpp"
#include "mutators/built_in.hpp"
#include "mutators/sizing.hpp"

namespace evaclab {
namespace {

constexpr std::size_t kShortestValue = 64;
constexpr std::size_t kRingSlots = 1024;
/// A slot, an entry and a value of mean length. In our own layout, so that a twin has as many.
constexpr Bytes kBytesPerEntry{4 + 24 + 203};
constexpr unsigned kHalfWord = 32;

using Value = Array<std::uint8_t>;

struct Entry : Record<1, 8> {
  Entry(Ptr<Value> bytes, std::uint64_t its_key) : value(bytes), key(its_key) {}

  Field<Value> value;
  /// The upper half is the slot that the entry belongs in.
  std::uint64_t key;
};

struct Temporary : Record<0, 20> {
  Temporary(std::uint64_t its_request, std::uint64_t its_serial)
      : request(its_request), serial(its_serial) {}

  std::uint64_t request;
  std::uint64_t serial;
  std::uint32_t spare = 0;
};

/// The low byte of `bits` picks the length, and the next four go into the key.
[[gnu::always_inline]] inline Ptr<Entry> make_entry(Mutator& mutator, std::uint64_t slot,
                                                    std::uint64_t bits) {
  const std::uint64_t key = slot << kHalfWord | static_cast<std::uint32_t>(bits >> 8U);
  const Ptr<Value> value =
      mutator.make_array<std::uint8_t>(kShortestValue + static_cast<std::uint8_t>(bits));
  value->values()[0] = static_cast<std::uint8_t>(key);
  return mutator.make<Entry>(value, key);
}

/// Reads the value's first byte, and returns the key that it must match.
[[gnu::always_inline]] inline std::uint64_t read_entry(Mutator& mutator, Ptr<RefArray<Entry>> table,
                                                       std::uint64_t slot) {
  const Ptr<Entry> entry = mutator.load(table, slot);
  const std::uint8_t first = mutator.load(entry, &Entry::value)->values()[0];
  const std::uint64_t key = entry->key;
  check(first == static_cast<std::uint8_t>(key) && key >> kHalfWord == slot,
        "cache: an entry does not match its slot or its value");
  mutator.poll();
  return key;
}

/// A power of two.
std::size_t ring_slots() { return platform::scaled_down(kRingSlots, 1UL); }

struct CacheSettings {
  std::uint64_t entries;
  std::uint64_t batch;
  std::uint64_t temporaries;
  /// An access replaces its entry if 32 random bits are below this.
  std::uint64_t replace_below;
};

class CacheClient : public Client {
 public:
  CacheClient(Mutator& mutator, const Global<RefArray<Entry>>& table, CacheSettings settings,
              std::uint64_t seed)
      : mutator_(mutator),
        settings_(settings),
        random_(seed),
        table_(mutator, table.load(mutator)),
        ring_(mutator, mutator.make_refs<Temporary>(ring_slots())) {}

  Operation serve(const Request& request) override {
    access_entries();
    make_temporaries(request.number);
    return Operation{};
  }

  std::uint64_t checksum() const override { return fold(key_sum_, temporaries_made_); }

 private:
  // Both loops work on local copies, which the compiler can keep in registers across barriers.
  void access_entries() {
    Mutator& mutator = mutator_;
    const CacheSettings settings = settings_;
    Random random = random_;
    std::uint64_t key_sum = key_sum_;
    for (std::uint64_t i = 0; i < settings.batch; ++i) {
      const std::uint64_t bits = random.next();
      const std::uint64_t slot = multiply_wide(bits, settings.entries).high;
      if (static_cast<std::uint32_t>(bits) < settings.replace_below) {
        mutator.store(table_, slot, make_entry(mutator, slot, random.next()));
      } else {
        key_sum += read_entry(mutator, table_, slot);
      }
    }
    random_ = random;
    key_sum_ = key_sum;
  }

  void make_temporaries(std::uint64_t request) {
    Mutator& mutator = mutator_;
    const std::uint64_t first = temporaries_made_;
    const std::uint64_t end = first + settings_.temporaries;
    const std::size_t slots = ring_slots();
    if (first >= slots) {
      check(mutator.load(ring_, first & (slots - 1))->serial == first - slots,
            "cache: the ring has lost its oldest temporary");
    }
    for (std::uint64_t serial = first; serial < end; ++serial) {
      mutator.store(ring_, serial & (slots - 1), mutator.make<Temporary>(request, serial));
    }
    temporaries_made_ = end;
  }

  Mutator& mutator_;
  CacheSettings settings_;
  Random random_;
  Rooted<RefArray<Entry>> table_;
  Rooted<RefArray<Temporary>> ring_;
  std::uint64_t key_sum_ = 0;
  std::uint64_t temporaries_made_ = 0;
};

class Cache : public Workload {
 public:
  Cache(Mutator& mutator, const Parameters& parameters, const WorkloadContext& context)
      : settings_{parameters.count("entries"), parameters.count("batch"),
                  parameters.count("temporaries"),
                  static_cast<std::uint64_t>(parameters.number("replace") * 0x1p32)},
        seed_(context.seed),
        table_(mutator.heap()) {
    const Rooted table(mutator, mutator.make_refs<Entry>(settings_.entries));
    table_.store(mutator, table);
    Random random(seed_);
    for (std::uint64_t slot = 0; slot < settings_.entries; ++slot) {
      mutator.store(table, slot, make_entry(mutator, slot, random.next()));
    }
  }

  std::unique_ptr<Client> make_client(Mutator& mutator, unsigned thread) override {
    return std::make_unique<CacheClient>(mutator, table_, settings_, fold(seed_, thread));
  }

  std::uint64_t audit(Mutator& mutator) override {
    std::uint64_t key_sum = 0;
    for (std::uint64_t slot = 0; slot < settings_.entries; ++slot) {
      key_sum += read_entry(mutator, table_.load(mutator), slot);
    }
    return key_sum;
  }

 private:
  CacheSettings settings_;
  std::uint64_t seed_;
  Global<RefArray<Entry>> table_;
};

void resolve_cache(Parameters& parameters, const WorkloadContext& context) {
  if (parameters.number("live") == 0) return;
  const Bytes rings = Bytes(sizeof(Temporary) + sizeof(Slot)) * kRingSlots * context.threads;
  parameters.set_unless_given(
      "entries",
      how_many_fit(kBytesPerEntry, live_target(parameters, context).minus_or_zero(rings)));
}

ShrunkLoad shrink_cache(Parameters& parameters, unsigned scale) {
  constexpr Bytes kLargestValue{kShortestValue + 256 + 16};
  parameters.set("entries", parameters.count("entries") / scale);
  return {kLargestValue, 2 * parameters.count("entries"), scale};
}

}  // namespace

WorkloadType cache_workload() {
  constexpr std::uint64_t kMost = 1U << 31U;
  return {
      .name = "cache",
      .summary = "A large table whose entries are read and replaced at random",
      .parameters = {live_parameter(0, "entries"),
                     count_parameter("entries", 2'250'000, "Slots in the table", 1, kMost),
                     count_parameter("batch", 20, "Accesses in an op", 0, kMost),
                     probability_parameter("replace", 0.2,
                                           "Chance that an access stores a new entry"),
                     count_parameter("temporaries", 20, "Short-lived objects made in an op", 0,
                                     kMost)},
      .resolve = resolve_cache,
      .default_rate = [](const Parameters&) { return 100'000.0; },
      .set_up = set_up_as<Cache>,
      .shrink = shrink_cache,
  };
}

}  // namespace evaclab
