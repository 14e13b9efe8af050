#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// How the `java` launcher and HotSpot read their arguments.

namespace evaclab {

using Arguments = std::vector<std::string>;

/// A switch, -XX:+Name or -XX:-Name, has the value "on" or "off".
struct JvmFlag {
  std::string typed;
  std::string name;
  std::string value;
};

/// Absent for a word that sets none of the VM's flags. -Xmx, -Xms, -Xmn and -Xss get their long
/// names.
std::optional<JvmFlag> parse_jvm_flag(const std::string& word);

/// The word that gives a flag this value; "on", "off", "true" and "false" make a switch.
std::string spell_jvm_flag(std::string_view name, std::string_view value);

/// For launcher options such as -cp, whose value is a word of its own.
bool takes_next_word(std::string_view option);

/// By the rules of an @argfile: quotes, escapes within them, and comments.
std::vector<std::string> split_java_words(std::string_view text);

/// Throws `UsageError`.
std::vector<std::string> read_argfile(const std::string& path);

/// Whether the name matches one of some shell patterns, which spaces separate.
bool matches_any(const std::string& name, std::string_view patterns);

}  // namespace evaclab
