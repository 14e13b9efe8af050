#pragma once

#include <string>
#include <vector>

namespace evaclab::testing {

/// What a page showed in headless Chromium, at a laptop's width.
struct OpenedPage {
  /// The labels of the charts that have data drawn in them.
  std::vector<std::string> charts;
  std::string text;
  std::string tooltips;
  bool slider_redraws = false;
  /// Where each chart of the timeline starts after a drag across the first.
  std::vector<double> zoomed_from;
};

/// Fails the test on a console message, a request, a `<b>` element or a value that is no number.
OpenedPage open_page(const std::string& html);

}  // namespace evaclab::testing
