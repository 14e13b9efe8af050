#include <algorithm>
#include <chrono>

#include "policies/built_in.hpp"
#include "policies/jdk/old_trigger.hpp"
#include "policies/jdk/space_trigger.hpp"

namespace evaclab::jdk {
namespace {

using namespace std::chrono_literals;

constexpr Tunable<Duration> kShortestPoll{
    "shortest-poll", 1ms,         1ms, 999ms, "The time between polls while mutators allocate.",
    nullptr,         {{1ms, 5ms}}};
constexpr Tunable<Duration> kLongestPoll{
    "longest-poll", 10ms,         1ms, 999ms, "What that time doubles up to while they do not.",
    nullptr,        {{1ms, 20ms}}};
constexpr Tunable<Duration> kPollBackOff{"poll-back-off", 1s, 0s, kLongestTime,
                                         "How often it doubles."};
constexpr Tunable<Duration> kOldTurn{
    "least-old-turn",
    100ms,
    0ms,
    kLongestTime,
    "No young cycle is considered until a turn of old marking has lasted this long.",
    idle::without_generations};
constexpr Tunable<bool> kMarksOld{"old-marking",
                                  true,
                                  false,
                                  true,
                                  "Whether old is marked between young cycles. If not, global "
                                  "cycles have a trigger of their own.",
                                  idle::without_generations};
constexpr Tunable<Percent> kPromotionBacklog{
    "promotion-backlog",
    {5},
    {0},
    {100},
    "A young cycle starts while young is less than this percentage of what waits for promotion. "
    "The JDK has the share upside down, so only 0 has an effect.",
    idle::without_promotion,
    {{{1}, {100}}}};
constexpr Tunable<RegionCount> kMixedBacklog{
    "mixed-backlog",
    RegionCount(10),
    RegionCount(0),
    RegionCount(kCountless),
    "A young cycle starts while more old regions than this wait for evacuation.",
    idle::without_generations};

class JdkTrigger final : public TriggerPolicy {
 public:
  JdkTrigger(const PolicyContext& context, Release release)
      : settings_(context.settings),
        generational_(context.heap.mode == Mode::Generational),
        space_(context, release, generational_ ? CycleKind::Young : CycleKind::Global),
        old_turn_(kOldTurn.in(settings_)),
        interval_(kShortestPoll.in(settings_)) {
    if (generational_ && kMarksOld.in(settings_)) old_.emplace(settings_, release);
    if (generational_ && !old_) global_.emplace(context, release, CycleKind::Global);
  }

  void sample(const TriggerSnapshot& snapshot) override {
    adjust_interval(snapshot);
    if (old_has_its_turn(snapshot)) return;
    space_.sample(snapshot);
    if (old_) old_->sample(snapshot);
    if (global_) global_->sample(snapshot);
  }

  void observe(const CycleRecord& cycle) override {
    space_.observe(cycle);
    if (old_) old_->observe(cycle);
    if (global_) global_->observe(cycle);
    latest_start_ = cycle.start;
    polls_ = 0;
  }

  Verdict decide(const TriggerSnapshot& snapshot) const override {
    if (old_has_its_turn(snapshot)) return {};
    Verdict verdict;
    if (old_ && snapshot.old.state == OldState::Idle) verdict = old_->decide(snapshot);
    if (global_) verdict = global_->decide(snapshot);
    if (!verdict) verdict = space_.decide(snapshot);
    return verdict ? verdict : for_backlog(snapshot);
  }

  std::optional<Duration> poll_interval(const TriggerSnapshot& snapshot) const override {
    if (old_has_its_turn(snapshot)) {
      return std::clamp<Duration>(old_turn_ - snapshot.old_marking_turn, interval_, 1h);
    }
    // With generations a thread of its own polls, and keeps its beat during a cycle.
    const bool just_ended = generational_ && polls_ <= 1;
    return interval_ - (just_ended ? (snapshot.now - latest_start_) % interval_ : Duration());
  }

  std::optional<Bytes> runway(const TriggerSnapshot& snapshot) override {
    space_.sample(snapshot);
    return space_.runway(snapshot);
  }

 private:
  bool old_has_its_turn(const TriggerSnapshot& snapshot) const {
    return snapshot.old.state == OldState::Marking && snapshot.old_marking_turn <= old_turn_;
  }

  void adjust_interval(const TriggerSnapshot& snapshot) {
    ++polls_;
    if (std::exchange(allocated_, snapshot.heap.allocated) != snapshot.heap.allocated) {
      interval_ = kShortestPoll.in(settings_);
    } else if (snapshot.now - adjusted_ > kPollBackOff.in(settings_)) {
      interval_ = std::min(interval_ * 2, kLongestPoll.in(settings_));
      adjusted_ = snapshot.now;
    }
  }

  Verdict for_backlog(const TriggerSnapshot& snapshot) const {
    const OldBacklog& old = snapshot.old;
    const Percent share = kPromotionBacklog.in(settings_);
    const Bytes waiting = old.promotion_potential;
    if (share == Percent() ? !waiting.is_zero()
                           : share.of(waiting) > young_capacity(snapshot.heap)) {
      return start(CycleKind::Young, "promotion-backlog", "{:.1f} MiB wait for promotion",
                   to_mebibytes(waiting));
    }
    if (old.mixed_candidates <= kMixedBacklog.in(settings_)) return {};
    return start(CycleKind::Young, "mixed-backlog", "{} old regions wait for evacuation",
                 old.mixed_candidates.count());
  }

  PolicySettings settings_;
  bool generational_;
  SpaceTrigger space_;
  std::optional<OldTrigger> old_;
  std::optional<SpaceTrigger> global_;
  Duration old_turn_;

  Duration interval_;
  Instant adjusted_;
  Bytes allocated_;
  Instant latest_start_;
  /// Since the latest cycle, whose end counts as the first.
  std::uint64_t polls_ = 0;
};

}  // namespace

void add_triggers(PolicyRegistry& registry) {
  const auto parameters = [](Release release) {
    return declare(OldTrigger::parameters(release, SpaceTrigger::parameters(release, {})),
                   kPromotionBacklog, kMixedBacklog, kOldTurn, kMarksOld, kShortestPoll,
                   kLongestPoll, kPollBackOff);
  };
  add_release<JdkTrigger>(registry, Release::Jdk25,
                          "JDK 25's rules, on decayed means of the rate and the cycle time.",
                          parameters(Release::Jdk25));
  add_release<JdkTrigger>(registry, Release::Jdk27,
                          "JDK 27's rules, on the trends of the rate and the cycle time.",
                          parameters(Release::Jdk27));
}

}  // namespace evaclab::jdk
