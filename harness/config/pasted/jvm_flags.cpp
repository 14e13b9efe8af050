#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <utility>

#include "harness/config/pasted/jvm_flag_table.hpp"
#include "harness/config/pasted/pasted.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/strings.hpp"

namespace evaclab {
namespace jvm {
namespace {

struct Flag {
  std::string typed;
  std::string name;
  std::string value;
};

Flag parse(const std::string& word) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> kShortForms{
      {{"-Xmx", "MaxHeapSize"},
       {"-Xms", "InitialHeapSize"},
       {"-Xmn", "NewSize"},
       {"-Xss", "ThreadStackSize"}}};
  for (const auto& [prefix, name] : kShortForms) {
    if (word.starts_with(prefix)) return {word, std::string(name), word.substr(prefix.size())};
  }
  if (word.starts_with("-XX:+")) return {word, word.substr(5), "on"};
  if (word.starts_with("-XX:-")) return {word, word.substr(5), "off"};
  if (!word.starts_with("-XX:")) return {word, word, ""};
  if (word.find('=') == std::string::npos) {
    throw UsageError(fmt::format("{}: write -XX:+NAME, -XX:-NAME or -XX:NAME=VALUE", word));
  }
  auto [name, value] = split_assignment(word.substr(4));
  return {word, std::move(name), std::move(value)};
}

Value value_of(const Flag& flag, const Domain& domain) {
  try {
    return domain.parse(flag.value);
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("{}: {}", flag.typed, error.what()));
  }
}

void report_unused(const Flag& flag, std::string_view reason) {
  warn(fmt::format("{} changes nothing: {}", flag.typed, reason));
}

[[noreturn]] void refuse(const Flag& flag) {
  std::vector<std::string> known;
  known.reserve(kCounterparts.size() + kTranslations.size());
  for (const Counterpart& counterpart : kCounterparts) known.emplace_back(counterpart.flag);
  for (const Translation& translation : kTranslations) known.emplace_back(translation.flag);
  throw UsageError(
      fmt::format("{} has no counterpart: {}", flag.typed, unknown_name("flag", flag.name, known)));
}

class Adoption {
 public:
  Adoption(const std::vector<std::string>& words, Choices& choices)
      : long_options_(choices), choices_(choices) {
    for (const std::string& word : words) flags_.push_back(parse(word));
  }

  void adopt_all() {
    // Sizes of young are relative to the heap, wherever that is given.
    std::ranges::stable_partition(flags_, [](const Flag& flag) {
      return flag.name == "MaxHeapSize" || flag.name == "ShenandoahGCMode";
    });
    for (const Flag& flag : flags_) {
      if (!adopt_dependent(flag) && !adopt_counterpart(flag) && !adopt_translation(flag) &&
          !excuse(flag)) {
        refuse(flag);
      }
    }
  }

 private:
  /// As in the JVM, the last one counts.
  const Flag* find(std::string_view name) const {
    const auto found = std::ranges::find(flags_.rbegin(), flags_.rend(), name, &Flag::name);
    return found == flags_.rend() ? nullptr : &*found;
  }

  void set(const Flag& flag, const std::string& option, const std::string& text) {
    if (long_options_.has(option_named(option)) && !option_named(option)->repeats) {
      report_unused(flag, fmt::format("--{} is given too", option));
    } else {
      choices_.set(option_named(option), {.text = text, .origin = flag.typed});
    }
  }

  /// Flags whose meaning takes some arithmetic, or depends on another.
  bool adopt_dependent(const Flag& flag) {
    const Flag* adaptive = find("ShenandoahGenerationalAdaptiveTenuring");
    const bool fixed_age = adaptive != nullptr && adaptive->value == "off";
    if (flag.name == "NewRatio") {
      const auto ratio = std::get<std::uint64_t>(value_of(flag, Domain::count(1, 99)));
      set(flag, "young", spell(100 / static_cast<double>(ratio + 1)));
    } else if (flag.name == "NewSize" || flag.name == "MaxNewSize") {
      adopt_young_size(flag);
    } else if (fixed_age && (&flag == adaptive || flag.name == "InitialTenuringThreshold")) {
      const Flag* age = find("InitialTenuringThreshold");
      for (const char* option : {"min-tenuring-age", "max-tenuring-age"}) {
        set(age != nullptr ? *age : flag, option, age != nullptr ? age->value : "7");
      }
    } else if (flag.name == outranked_waste_flag()) {
      report_unused(flag, "the other waste flag is the one for this mode");
    } else {
      return false;
    }
    return true;
  }

  void adopt_young_size(const Flag& flag) {
    if (!choices_.has(&Settings::heap)) {
      throw UsageError(fmt::format("{} needs -Xmx; or give --young PERCENT", flag.typed));
    }
    const Bytes heap = choices_.chosen().heap;
    const Bytes young = std::get<Bytes>(value_of(flag, Domain::size(Bytes(1), heap)));
    set(flag, "young", spell(100 * (young / heap)));
    choices_.set(option_named("generation-sizing"), {"fixed", Source::Implied, flag.typed});
  }

  /// Given both, generational mode uses its own and single mode the plain one.
  std::string_view outranked_waste_flag() const {
    constexpr std::string_view kPlain = "ShenandoahEvacWaste";
    constexpr std::string_view kGenerational = "ShenandoahGenerationalEvacWaste";
    if (find(kPlain) == nullptr || find(kGenerational) == nullptr) return "none";
    return choices_.chosen().mode == Mode::Single ? kGenerational : kPlain;
  }

  bool adopt_counterpart(const Flag& flag) {
    const auto* found = std::ranges::find(kCounterparts, flag.name, &Counterpart::flag);
    if (found == kCounterparts.end()) return false;
    set(flag, std::string(found->option), flag.value + std::string(found->unit));
    return true;
  }

  bool adopt_translation(const Flag& flag) {
    std::vector<std::string> values;
    for (const Translation& translation : kTranslations) {
      if (translation.flag != flag.name) continue;
      values.emplace_back(translation.value);
      if (translation.value != flag.value) continue;
      if (translation.options.empty()) {
        report_unused(flag, "that is how evaclab always works");
        return true;
      }
      for (const std::string& assignment : split(translation.options, ' ')) {
        const auto [option, text] = split_assignment(assignment);
        set(flag, option, text);
      }
      return true;
    }
    if (values.empty()) return false;
    throw UsageError(fmt::format("{} has no counterpart: here {} can only be {}", flag.typed,
                                 flag.name, joined(values, " or ")));
  }

  static bool excuse(const Flag& flag) {
    for (const Bystanders& bystanders : kBystanders) {
      for (const std::string& pattern : split(bystanders.flags, ' ')) {
        if (fnmatch(pattern.c_str(), flag.name.c_str(), 0) != 0) continue;
        report_unused(flag, bystanders.reason);
        return true;
      }
    }
    return false;
  }

  std::vector<Flag> flags_;
  const Choices long_options_;
  Choices& choices_;
};

}  // namespace
}  // namespace jvm

void adopt_jvm_flags(const std::vector<std::string>& flags, Invocation& invocation) {
  jvm::Adoption(flags, invocation.choices).adopt_all();
}

}  // namespace evaclab
