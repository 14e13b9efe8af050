#include "harness/config/jvm/launcher_line.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "harness/support/errors.hpp"
#include "harness/support/host.hpp"
#include "harness/support/strings.hpp"
#include "harness/support/values.hpp"

namespace evaclab::java {
namespace {

Arguments expanded(const std::string& word) {
  const bool names_file = word.starts_with('@') && !word.starts_with("@@");
  return names_file ? read_argfile(word.substr(1)) : Arguments{word};
}

bool begins_program(const std::string& word) {
  return !word.starts_with('-') || word == "-m" || word == "--module" ||
         word.starts_with("--module=");
}

}  // namespace

LauncherLine LauncherLine::of(const Arguments& arguments) {
  LauncherLine line;
  bool is_value = false;
  for (auto argument = arguments.begin(); argument != arguments.end(); ++argument) {
    const Arguments words = expanded(*argument);
    for (auto word = words.begin(); word != words.end(); ++word) {
      if (is_value || !begins_program(*word)) {
        is_value = !is_value && takes_next_word(*word);
        continue;
      }
      line.options.insert(line.options.end(), words.begin(), word);
      if (!line.options.empty() && line.options.back() == "-jar") {
        line.options.pop_back();
        line.program = {"-jar"};
      }
      line.program.insert(line.program.end(), word, words.end());
      line.program.insert(line.program.end(), argument + 1, arguments.end());
      return line;
    }
    line.options.push_back(*argument);
  }
  throw UsageError("the java command names no program: give it a class, -jar FILE or -m MODULE");
}

std::string LauncherLine::program_name() const {
  if (program[0].starts_with("--module=")) return program[0].substr(program[0].find('=') + 1);
  return program[0].starts_with('-') && program.size() > 1 ? program[1] : program[0];
}

std::vector<JvmFlag> flags_among(const Arguments& options) {
  std::vector<JvmFlag> flags;
  for (const std::string& option : options) {
    for (const std::string& word : expanded(option)) {
      const std::optional<JvmFlag> flag = parse_jvm_flag(word);
      const bool names_file = flag && flag->name == "VMOptionsFile";
      for (const std::string& inner : names_file ? read_argfile(flag->value) : Arguments{word}) {
        if (const std::optional<JvmFlag> found = parse_jvm_flag(inner)) flags.push_back(*found);
      }
    }
  }
  return flags;
}

std::vector<JvmFlag> flags_in_variable(const std::string& name) {
  const char* text = std::getenv(name.c_str());
  return flags_among(split_java_words(text != nullptr ? text : ""));
}

const JvmFlag* last_flag(const std::vector<JvmFlag>& flags, std::string_view name) {
  const auto found = std::ranges::find(flags.rbegin(), flags.rend(), name, &JvmFlag::name);
  return found == flags.rend() ? nullptr : &*found;
}

std::optional<Bytes> size_in(const JvmFlag* flag) {
  if (flag == nullptr) return std::nullopt;
  const std::string text = lower_case(flag->value);
  char* end = nullptr;
  const std::uint64_t count = std::strtoull(text.c_str(), &end, text.starts_with("0x") ? 16 : 10);
  constexpr std::array<std::string_view, 5> kUnits = {"", "k", "m", "g", "t"};
  const auto* unit = std::ranges::find(kUnits, end);
  if (count == 0 || unit == kUnits.end()) return std::nullopt;
  return Bytes(count << (10 * (unit - kUnits.begin())));
}

Bytes heap_from_memory(const std::vector<JvmFlag>& flags) {
  constexpr Bytes kSmallHeap = 125_MiB;
  const auto value = [&]<class T>(std::string_view name, const Domain& domain, T fallback) {
    const JvmFlag* flag = last_flag(flags, name);
    if (flag == nullptr) return fallback;
    return std::get<T>(blaming(flag->typed, [&] { return domain.parse(flag->value); }));
  };
  const auto size = [&](std::string_view name, Bytes fallback) {
    const std::optional<Bytes> bytes = size_in(last_flag(flags, name));
    return bytes ? *bytes : value(name, {Bytes()}, fallback);
  };
  const auto share = [&](std::string_view name, double usual) {
    const double percent = value(name, Domain::number(0, 100), usual);
    const double mebibytes = size("MaxRAM", host_memory()) / 1_MiB * percent / 100;
    return 1_MiB * static_cast<std::uint64_t>(mebibytes);
  };
  const Bytes if_small = share("MinRAMPercentage", 50);
  const Bytes if_large = std::max(share("MaxRAMPercentage", 25), kSmallHeap);
  return std::max({if_small < kSmallHeap ? if_small : if_large, size("InitialHeapSize", {}),
                   size("MinHeapSize", {})});
}

}  // namespace evaclab::java
