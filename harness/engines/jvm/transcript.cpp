#include "harness/engines/jvm/transcript.hpp"

#include <algorithm>

#include "harness/support/strings.hpp"

namespace evaclab::java {
namespace {

constexpr std::size_t kTailKept = 4096;
constexpr std::size_t kLongestLineKept = 500;

std::string without_controls(std::string text) {
  const auto is_control = [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; };
  std::erase_if(text, is_control);
  return text;
}

}  // namespace

void Transcript::add(std::string_view output) {
  tail_ += output;
  if (tail_.size() > kTailKept) {
    const std::size_t excess = tail_.size() - kTailKept;
    const std::size_t line_end = tail_.find('\n', excess);
    tail_.erase(0, line_end < tail_.size() - 1 ? line_end + 1 : excess);
  }
  for (const char next : output) {
    if (next == '\n') {
      examine_line();
      line_.clear();
    } else if (line_.size() < kLongestLineKept) {
      line_ += next;
    }
  }
}

void Transcript::examine_line() {
  const std::size_t error = line_.find("java.lang.OutOfMemoryError");
  if (error == std::string::npos) return;
  mentioned_ = without_controls(line_);
  const std::string_view before(line_.data(), error);
  const bool uncaught = (before.starts_with("Exception in thread \"") && before.ends_with("\" ")) ||
                        line_.find("from the UncaughtExceptionHandler") != std::string::npos;
  if (!fatal_ && (uncaught || before == "Terminating due to " || before == "Aborting due to ")) {
    fatal_ = mentioned_;
  }
}

std::string Transcript::ending() const { return without_controls(std::string(trimmed(tail_))); }

bool Transcript::refused() const {
  return says("Could not create the Java Virtual Machine") ||
         says("Error occurred during initialization of VM");
}

bool Transcript::heap_too_small() const {
  return refused() && (says("Too small maximum heap") || says("is too low to afford") ||
                       says("GC triggered before VM initialization") || says("Java heap space"));
}

}  // namespace evaclab::java
