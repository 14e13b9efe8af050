#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "harness/model/document.hpp"
#include "harness/model/page.hpp"
#include "harness/support/strings.hpp"

// The model in words. Every other report takes its sentences and its rounded figures from here.

namespace evaclab {

/// What the terminal shows.
std::string text_of(const RunResult& result);
std::string text_of(const Comparison& comparison);
std::string text_of(const Search& search);
std::string text_of(const Soak& soak);

/// Sets the verdict and the notes.
void put_into_words(Comparison& comparison);
void put_into_words(Search& search);
void put_into_words(Soak& soak);

/// The verdict and the notes, with which an experiment's text begins.
std::string opening_text(const Finding& finding);
/// Where the warm-up came from, unless it was given, and whether times are simulated.
void add_notes_on_runs(const Plan& plan, std::span<const RunBrief> runs,
                       std::vector<std::string>& notes);
/// What went wrong, and the command that shows it again.
std::string failure_text(const RunBrief& run);
/// The same as a paragraph among others.
std::string failed_run_text(const std::string& group, const RunBrief& run,
                            std::string_view outcome);
/// "NAME, seed 3".
std::string run_title(const std::string& group, std::uint64_t seed);

/// A row of a comparison's tables.
ChangeText change_text(const Comparison& comparison, std::size_t arm, Metric metric);
/// An estimate or a bound of a change: "+12%", "x3.1", "-2.5".
std::string change_amount(Metric metric, Scale scale, double change);
std::string p_text(const Contrast& contrast);
/// Absent if the plan has enough runs for some verdict to be possible.
std::optional<std::string> too_few_runs_warning(const Plan& plan);

/// A rate or a heap size, rounded for people.
std::string sought_text(Sought sought, std::optional<double> value);
/// A sentence for each series that drifts; empty if none does.
std::string drift_text(const std::vector<Drift>& drifts);

}  // namespace evaclab
