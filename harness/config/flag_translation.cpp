#include "harness/config/flag_translation.hpp"

#include <algorithm>

#include "harness/config/flag_translator.hpp"

namespace evaclab::jvm {
namespace {

ChosenFlags flags_in(std::span<const Choice> words, Refusals& refusals) {
  ChosenFlags flags;
  bool is_value = false;
  for (const Choice& word : words) {
    if (std::exchange(is_value, !is_value && takes_next_word(word.text))) continue;
    if (matches_any(word.text, "-[Xx][Xx]*") && !parse_jvm_flag(word.text)) {
      refusals.add(word.text + ": write -XX:+NAME, -XX:-NAME or -XX:NAME=VALUE");
      continue;
    }
    const JvmFlag flag = flag_in(word.text);
    flags.push_back(
        {flag, word.origin.starts_with("--vary") ? word.origin : flag.typed, word.source});
  }
  return flags;
}

/// -XX:+UseShenandoahGC means what it means to JDK 25, unless something speaks of another JVM.
Preset choose_collector(const ChosenFlags& flags, Choices& choices) {
  const ChosenFlag* use = last_named(flags, "UseShenandoahGC");
  const auto preset = [&] { return choices.chosen().policy.preset; };
  if (use == nullptr || use->value != "on") return preset();
  if (std::ranges::none_of(flags,
                           [](auto& flag) { return matches_any(flag.name, kFivePrsFlags); })) {
    choices.set(&PolicySettings::preset,
                {std::string(name_of(Preset::Jdk25)), Source::Implied, use->origin});
  }
  if (is_jdk(preset()))
    choices.set(&Settings::mode,
                {std::string(name_of(Mode::Single)), Source::Implied, use->origin});
  return preset();
}

}  // namespace

std::vector<Unused> translate_flags(Choices& choices, std::optional<Bytes> first_heap) {
  if (!choices.has(&Settings::jvm_flags)) return {};
  Refusals refusals;
  const ChosenFlags flags = flags_in(choices.all(&Settings::jvm_flags), refusals);
  choices.options.erase(&Settings::jvm_flags);
  const Preset preset = choose_collector(flags, choices);
  std::vector<Unused> unused =
      is_jdk(preset) ? translate_for_jdk(flags, preset, choices, refusals)
                     : translate_for_own_preset(flags, preset, first_heap, choices, refusals);
  refusals.throw_if_any();
  return unused;
}

bool comes_from_a_flag(const Choice& choice) {
  return choice.origin.starts_with("-X") || choice.origin.starts_with("--vary ");
}

}  // namespace evaclab::jvm
