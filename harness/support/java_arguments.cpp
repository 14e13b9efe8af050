#include "harness/support/java_arguments.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <utility>

#include "harness/support/files.hpp"
#include "harness/support/strings.hpp"

namespace evaclab {
namespace {

constexpr std::string_view kJavaSpace = " \t\n\r\f";

void skip_to(std::string_view& text, std::size_t position) {
  text.remove_prefix(std::min(position, text.size()));
}

/// Consumes the rest of a quotation, which the end of its line ends too.
void append_quoted(std::string_view& text, char quote, std::string& word) {
  while (!text.empty() && text[0] != '\n' && text[0] != '\r') {
    const char next = text[0];
    text.remove_prefix(1);
    if (next == quote) return;
    if (next != '\\' || text.empty()) {
      word += next;
    } else if (text[0] == '\n' || text[0] == '\r') {
      skip_to(text, text.find_first_not_of(kJavaSpace));
    } else {
      const std::size_t escape = std::string_view("nrtf").find(text[0]);
      word += escape == std::string_view::npos ? text[0] : "\n\r\t\f"[escape];
      text.remove_prefix(1);
    }
  }
}

}  // namespace

std::optional<JvmFlag> parse_jvm_flag(const std::string& word) {
  constexpr std::array<std::pair<std::string_view, const char*>, 4> kShortForms{
      {{"-Xmx", "MaxHeapSize"},
       {"-Xms", "InitialHeapSize"},
       {"-Xmn", "NewSize"},
       {"-Xss", "ThreadStackSize"}}};
  for (const auto& [prefix, name] : kShortForms) {
    if (word.starts_with(prefix)) return JvmFlag{word, name, word.substr(prefix.size())};
  }
  if (word.starts_with("-XX:+")) return JvmFlag{word, word.substr(5), "on"};
  if (word.starts_with("-XX:-")) return JvmFlag{word, word.substr(5), "off"};
  const std::size_t equals = word.find('=');
  if (!word.starts_with("-XX:") || equals == std::string::npos) return std::nullopt;
  return JvmFlag{word, word.substr(4, equals - 4), word.substr(equals + 1)};
}

std::string spell_jvm_flag(std::string_view name, std::string_view value) {
  if (value == "on" || value == "true") return fmt::format("-XX:+{}", name);
  if (value == "off" || value == "false") return fmt::format("-XX:-{}", name);
  return fmt::format("-XX:{}={}", name, value);
}

bool takes_next_word(std::string_view option) {
  constexpr auto kOptions = std::to_array<std::string_view>(
      {"-cp", "-classpath", "--class-path", "-p", "--module-path", "--upgrade-module-path",
       "--add-modules", "--limit-modules", "--add-exports", "--add-opens", "--add-reads",
       "--patch-module", "--enable-native-access", "--source"});
  return std::ranges::count(kOptions, option) > 0;
}

std::vector<std::string> split_java_words(std::string_view text) {
  std::vector<std::string> words;
  std::optional<std::string> word;
  while (!text.empty()) {
    const char next = text[0];
    text.remove_prefix(1);
    if (kJavaSpace.find(next) != std::string_view::npos) {
      if (word) words.push_back(*std::exchange(word, std::nullopt));
    } else if (next == '#') {
      // The launcher drops a word that a comment touches.
      word.reset();
      skip_to(text, text.find_first_of("\n\r"));
    } else if (next == '"' || next == '\'') {
      append_quoted(text, next, word ? *word : word.emplace());
    } else {
      (word ? *word : word.emplace()) += next;
    }
  }
  if (word) words.push_back(*word);
  return words;
}

std::vector<std::string> read_argfile(const std::string& path) {
  return split_java_words(read_file(path, 64_MiB));
}

bool matches_any(const std::string& name, std::string_view patterns) {
  return std::ranges::any_of(split(patterns, ' '), [&](const std::string& pattern) {
    return fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
  });
}

}  // namespace evaclab
