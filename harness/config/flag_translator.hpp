#pragma once

#include <string>
#include <vector>

#include "harness/config/choices.hpp"
#include "harness/config/flag_translation.hpp"
#include "harness/config/jvm/flag_meanings.hpp"
#include "harness/config/refusals.hpp"

namespace evaclab::jvm {

struct ChosenFlag : JvmFlag {
  bool is_varied() const { return origin != typed; }

  /// `typed`, or the `--vary` that made it.
  std::string origin;
  Source source = Source::CommandLine;
};

using ChosenFlags = std::vector<ChosenFlag>;

/// The one that counts, or null.
const ChosenFlag* last_named(const ChosenFlags& flags, std::string_view name);

/// Makes choices of flags. This is what they mean under every preset; a subclass adds the rest.
class Translator {
 public:
  Translator(const ChosenFlags& flags, Preset preset, Choices& choices);
  virtual ~Translator() = default;

  /// Returns those that set nothing.
  std::vector<Unused> adopt_all(Refusals& refusals);

 protected:
  static constexpr const char* kAdaptiveTenuring = "ShenandoahGenerationalAdaptiveTenuring";

  /// Whether that is all there is to do with the flag. The heap and the mode are adopted first.
  virtual bool adopt_specially(const ChosenFlag& flag) = 0;
  /// For a flag with a setting.
  virtual void adopt_value(const ChosenFlag& flag, const Flag& row) = 0;
  /// For a flag of the table that nothing else has taken.
  virtual void adopt_leftover(const ChosenFlag& flag, const Flag& row) = 0;
  virtual void fix_tenuring_age(const ChosenFlag& flag, const std::string& age);

  Preset preset() const { return preset_; }
  Choices& choices() const { return choices_; }
  const ChosenFlag* find(std::string_view name) const { return last_named(flags_, name); }
  bool has(std::string_view name, std::string_view value) const;
  /// Sets an option or a policy parameter, unless the user has.
  bool set(const ChosenFlag& flag, const std::string& setting, const std::string& text);
  void imply(const ChosenFlag& flag, OptionRef option, const Value& value) const;
  /// Always true.
  bool pass_over(const ChosenFlag& flag, Unused::Why why, const std::string& reason = "");
  bool gives_way(const ChosenFlag& flag, std::string_view winner);

  template <class T>
  static T value_of(const ChosenFlag& flag, const Domain& domain) {
    return std::get<T>(blaming(flag.origin, [&] { return domain.parse(in_decimal(flag.value)); }));
  }

 private:
  void adopt(const ChosenFlag& flag);
  void refuse_other_collector(const ChosenFlag& flag) const;
  bool adopt_dependent(const ChosenFlag& flag);
  void adopt_share_of_memory(const ChosenFlag& flag);
  void adopt_processors(const ChosenFlag& flag);
  bool adopt_translation(const ChosenFlag& flag);

  /// The last of each name.
  ChosenFlags flags_;
  Preset preset_;
  const Choices earlier_;
  Choices& choices_;
  std::vector<Unused> unused_;
};

/// As the five PRs read them. A young size is a share of `first_heap`, unless -Xmx is pasted.
std::vector<Unused> translate_for_own_preset(const ChosenFlags& flags, Preset preset,
                                             std::optional<Bytes> first_heap, Choices& choices,
                                             Refusals& refusals);
std::vector<Unused> translate_for_jdk(const ChosenFlags& flags, Preset preset, Choices& choices,
                                      Refusals& refusals);

}  // namespace evaclab::jvm
