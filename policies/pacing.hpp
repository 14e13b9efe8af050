#pragma once

#include "heap/contract/policies.hpp"

namespace evaclab {

class NoPacing final : public PacingPolicy {
 public:
  Pacing method() const override { return Pacing::None; }
  std::optional<Bytes> allowance(const PacingSnapshot& /*snapshot*/) const override { return {}; }
};

/// Shenandoah's tax: each phase may spend nearly all that was free when it began.
class SleepPacing final : public PacingPolicy {
 public:
  Pacing method() const override { return Pacing::Sleep; }
  std::optional<Bytes> allowance(const PacingSnapshot& snapshot) const override;
};

/// Spreads the free space over the rest of the cycle. The allowance stays below what was free
/// however much more work there turns out to be, so every phase leaves some for the next.
class AssistPacing final : public PacingPolicy {
 public:
  Pacing method() const override { return Pacing::Assist; }
  std::optional<Bytes> allowance(const PacingSnapshot& snapshot) const override;
};

}  // namespace evaclab
