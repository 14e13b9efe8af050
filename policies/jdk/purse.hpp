#pragma once

#include "policies/jdk/release.hpp"

namespace evaclab::jdk {

inline constexpr Tunable<Percent> kLeastPromotedInPlace{
    "least-promoted-in-place",
    {30},
    {0},
    {100},
    "An aged region of which no more than this percentage is used is copied, not relabelled.",
    idle::without_promotion};

/// The reserves that a final mark starts with, and the regions that they have paid for so far.
class Purse {
 public:
  Purse(const PolicySettings& settings, Mode mode, const EvacuationSnapshot& snapshot);

  Account account_of(const RegionSnapshot& region) const;
  /// Takes the region if its account can pay. In some, the first that it cannot ends the choice.
  bool pay_for(const RegionSnapshot& region);

  Bytes reserve(Account account) const { return reserves_[account]; }
  /// The live bytes that young's reserve pays for.
  Bytes young_limit() const { return young_limit_; }
  Bytes live(Account account) const { return live_[account]; }
  /// Empty young regions that old has drawn in a global cycle.
  RegionCount drawn_by_old() const { return drawn_by_old_; }

 private:
  const PolicySettings& settings_;
  const RegionSize region_;
  const Age threshold_;
  const bool generational_;
  const bool global_;
  EnumMap<Account, Bytes> reserves_;
  /// Of live bytes.
  EnumMap<Account, Bytes> limits_;
  EnumMap<Account, Bytes> live_;
  EnumMap<Account, bool> closed_;
  Bytes young_limit_;
  /// Whole regions that either generation may draw in a global cycle.
  RegionCount pool_;
  RegionCount drawn_by_old_;
};

/// Whether an aged region is to be copied into old, rather than relabelled.
bool is_promoted_by_copy(const RegionSnapshot& region, RegionSize size,
                         const PolicySettings& settings, Release release);

}  // namespace evaclab::jdk
