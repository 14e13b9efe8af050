#pragma once

#include <functional>

#include "harness/config/config.hpp"
#include "heap/base/random.hpp"

namespace evaclab {

/// Fills what `fixed` leaves open with random choices.
class Draw {
 public:
  Draw(const Choices& fixed, Random& random) : choices(fixed), fixed_(fixed), random_(random) {}

  /// Replaces an earlier draw of the option, but nothing that is fixed.
  void choose(OptionRef option, const std::vector<Value>& values);
  /// Some of the options for which the table has values to draw, and some parameters of the
  /// policies that these put in force. Throws `UsageError` if the options contradict each other.
  void choose_collector();

  Choices choices;

 protected:
  const Choices& fixed_;
  Random& random_;

 private:
  void choose_policy_parameters(const PolicyRegistry& registry);
};

inline constexpr int kMostDraws = 200;

/// Asks for draws, counting from 1, until one is legal and gives every typed option an effect.
/// Throws the `UsageError` of the last if none does.
Config first_sound_draw(const std::function<Choices(int attempt)>& draw);

/// For `run --draw on`.
Config with_drawn_collector(const Choices& fixed);

}  // namespace evaclab
