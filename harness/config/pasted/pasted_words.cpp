#include "harness/config/pasted/pasted_words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <sstream>

#include "harness/support/files.hpp"
#include "harness/support/java_arguments.hpp"

namespace evaclab {
namespace {

using Rest = std::span<const std::string>;

constexpr std::string_view kJavaOptions =
    "-X* -D?* -javaagent:* -agentlib:* -agentpath:* -server -client -d64 -verbose -verbose:* "
    "-[ed]a -[ed]a:* -[ed]sa -enable*assertions* -disable*assertions* -noverify -showversion "
    "-splash:* -m[sx][0-9]* -ss[0-9]* --enable-preview --show-version --show-module-resolution "
    "--illegal-*access=* --sun-misc-unsafe-memory-access=* --finalization=*";

constexpr Bytes kLargestFile = 1_MiB;

bool is_launcher(const std::string& word) {
  return !matches_any(word, "[-@]*") && matches_any(word, "java */java java.exe *[/\\\\]java.exe");
}

bool precedes_program(const std::string& word) { return matches_any(word, "-jar -m --module"); }

/// A class, or its source file.
bool can_be_program(const std::string& word) {
  return word.ends_with(".java") ||
         (matches_any(word, "[A-Za-z_]*") && !matches_any(word, "*[!A-Za-z0-9_$./]*"));
}

/// Among evaclab's own words, a class must not be mistaken for a scenario, nor the reverse.
bool is_surely_a_class(const std::string& word) {
  std::error_code ignored;
  return can_be_program(word) && matches_any(word.substr(word.rfind('.') + 1), "[A-Z]*[a-z]*") &&
         !std::filesystem::exists(word, ignored);
}

bool is_extremem_flag(const std::string& word) {
  return word.starts_with("-d") && !is_java_option(word);
}

bool is_pasted(const std::string& word) {
  return is_java_option(word) || is_extremem_flag(word) || precedes_program(word) ||
         matches_any(word, "@?* --module=*");
}

/// Not every word with spaces is: `-XX:OnError=kill -9 %p` is one flag, and `@my flags` one file.
bool is_quoted_line(const std::string& word) {
  std::istringstream stream(word);
  const Arguments pieces(std::istream_iterator<std::string>(stream), {});
  if (pieces.empty() || pieces[0] == word) return false;
  const bool goes_on = std::any_of(pieces.begin() + 1, pieces.end(), is_pasted);
  if (!is_pasted(pieces[0])) return is_launcher(pieces[0]) && (goes_on || pieces[0] == "java");
  return goes_on || pieces.size() == 1 || !matches_any(pieces[0], "@* *=* -*agent* -Xlog*");
}

/// As a JVM splits JDK_JAVA_OPTIONS: unlike a file, it has no comments and no escapes.
Arguments split_line(const std::string& line) {
  Arguments words(1);
  char quote = 0;
  for (const char letter : line) {
    if (quote != 0 ? letter == quote : letter == '"' || letter == '\'') {
      quote = quote != 0 ? '\0' : letter;
    } else if (quote != 0 || std::isspace(static_cast<unsigned char>(letter)) == 0) {
      words.back() += letter;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (quote != 0) throw UsageError(fmt::format("the quoted line has an unmatched {}", quote));
  if (words.back().empty()) words.pop_back();
  return words;
}

class Reader {
 public:
  Reader(PastedWords& pasted, Refusals& refusals) : pasted_(pasted), refusals_(refusals) {}

  /// The program of a line or a file ends with it, so that flags after it still count.
  void read_line(Arguments words) {
    // What continues a line of a shell script.
    std::erase(words, "\\");
    Rest rest = words;
    if (!rest.empty() && is_launcher(rest[0])) rest = rest.subspan(1);
    while (!rest.empty()) {
      const std::string& word = rest[0];
      if (precedes_program(word) || word.starts_with("--module=") || can_be_program(word))
        return read_program(rest);
      const std::size_t length = std::min<std::size_t>(takes_next_word(word) ? 2 : 1, rest.size());
      refusals_.attempt([&] { read_option(rest.first(length)); });
      rest = rest.subspan(length);
    }
  }

 private:
  void read_option(Rest words) {
    const std::string& word = words[0];
    const std::string value = word.substr(word.find('=') + 1);
    if (word.starts_with('@')) {
      read_nested(word, words_in(word.substr(1)));
    } else if (word.starts_with("-XX:VMOptionsFile=")) {
      read_nested(word, words_in(value));
    } else if (word.starts_with("-XX:Flags=")) {
      // Every other flag overrides these.
      Arguments flags = words_in(value);
      for (std::string& flag : flags) flag.insert(0, "-XX:");
      pasted_.java_options.insert(pasted_.java_options.begin(), flags.begin(), flags.end());
    } else if (is_extremem_flag(word)) {
      pasted_.extremem_flags.push_back(word);
    } else if (!is_java_option(word)) {
      throw UsageError(fmt::format("{}: '{:.80}' is not an option of java",
                                   open_.empty() ? "the quoted line" : open_.back(), word));
    } else if (takes_next_word(word) && words.size() < 2) {
      throw UsageError(word + " needs a value");
    } else {
      pasted_.java_options.insert(pasted_.java_options.end(), words.begin(), words.end());
    }
  }

  /// As in the JVM, only an @argfile may name another file, and only a VMOptionsFile.
  void read_nested(const std::string& word, const Arguments& contents) {
    if (!open_.empty() && (word.starts_with('@') || !open_.back().starts_with('@'))) {
      throw UsageError(fmt::format("{}: a JVM does not open {} from there", open_.back(), word));
    }
    open_.push_back(word);
    read_line(contents);
    open_.pop_back();
  }

  void read_program(Rest words) {
    if (precedes_program(words[0]) && words.size() < 2)
      return refusals_.add(words[0] + " needs a value");
    const std::string& name = words[precedes_program(words[0]) ? 1 : 0];
    const bool is_extremem = lower_case(name).find("extremem") != std::string::npos;
    for (const std::string& word : words) {
      (is_extremem && is_extremem_flag(word) ? pasted_.extremem_flags : pasted_.program)
          .push_back(word);
    }
  }

  Arguments words_in(const std::string& path) {
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    const std::string text = read_file(path, kLargestFile);
    if (text.find('\0') != std::string::npos)
      throw UsageError(fmt::format("'{}' is not plain text; save it as UTF-8", path));
    pasted_.files.push_back(path);
    return split_java_words(replaced(text, kByteOrderMark, ""));
  }

  PastedWords& pasted_;
  Refusals& refusals_;
  /// The words that named the files being read.
  Arguments open_;
};

}  // namespace

bool PastedWords::take(Rest& words, Refusals& refusals) {
  const std::string& word = words[0];
  const bool has_next = words.size() > 1;
  const bool has_value =
      (takes_next_word(word) || precedes_program(word)) && has_next && !words[1].starts_with("--");
  const Rest taken = words.first(has_value ? 2 : 1);
  if (is_quoted_line(word)) {
    refusals.attempt([&] { Reader(*this, refusals).read_line(split_line(word)); });
  } else if (is_pasted(word) || (is_launcher(word) && has_next && is_pasted(words[1])) ||
             (!java_options.empty() && program.empty() && is_surely_a_class(word))) {
    Reader(*this, refusals).read_line({taken.begin(), taken.end()});
  } else {
    return false;
  }
  words = words.subspan(taken.size());
  return true;
}

bool is_java_option(const std::string& word) {
  return matches_any(word, kJavaOptions) || takes_next_word(word) ||
         (word.starts_with("--") && takes_next_word(word.substr(0, word.find('='))));
}

}  // namespace evaclab
