#include "harness/html/page.hpp"

#include <nlohmann/json.hpp>

#include "harness/documents/saved.hpp"
#include "harness/metrics/catalogue.hpp"
#include "harness/metrics/limit.hpp"
#include "harness/text/embedded.hpp"

namespace evaclab {

std::span<const EmbeddedFile> page_files();

namespace {

/// The policy forbids every request, whatever a script might try.
constexpr std::string_view kPageStart = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
<title>evaclab</title>
)";

std::string inlined(std::string_view extension, std::string_view open, std::string_view close) {
  std::string text;
  for (const EmbeddedFile& file : page_files()) {
    if (file.name.ends_with(extension)) text.append(open).append(file.contents).append(close);
  }
  return text;
}

/// Drops what grows with the job or names a local file.
void erase_undrawn(Json& document) {
  for (const char* key : {"cycles", "trials", kSourceKey}) document.erase(key);
  if (!document.contains("arms")) return;
  for (Json& arm : document["arms"]) {
    if (!arm.contains("runs")) continue;
    for (Json& run : arm["runs"]) erase_undrawn(run);
  }
}

/// The document, and what the scripts cannot know about it.
Json page_data(const Json& document) {
  Json data = {{"simulated", document.value("simulated", false)}, {"document", document}};
  erase_undrawn(data["document"]);
  for (const Metric& metric : metric_catalogue()) {
    data["metrics"][metric.name] = {{"unit", name_of(metric.unit)}, {"meaning", metric.meaning}};
  }
  if (document.value("kind", "run") == "search") {
    data["limits"] = Json::array();
    for (const Json& text : document.at("limits")) {
      const Limit limit = Limit::parse(text.get<std::string>());
      data["limits"] += {{"text", limit.text}, {"metric", limit.metric}, {"bound", limit.bound}};
    }
  }
  return data;
}

/// JSON without a single "<", so that no label can end the element that holds it.
std::string script_safe(const Json& data) {
  std::string text;
  for (const char character : to_text(data)) {
    if (character == '<') {
      text += "\\u003c";
    } else {
      text += character;
    }
  }
  return text;
}

}  // namespace

std::string html_page(const Json& document) {
  return std::string(kPageStart) + inlined(".txt", "<!--\n", "-->\n") +
         inlined(".css", "<style>\n", "</style>\n") +
         "</head>\n<body>\n<noscript>This report needs JavaScript.</noscript>\n"
         "<script type=\"application/json\" id=\"report\">" +
         script_safe(page_data(document)) + "</script>\n" +
         inlined(".js", "<script>\n", "</script>\n") + "</body>\n</html>\n";
}

}  // namespace evaclab
