#include <fmt/core.h>
#include <gmock/gmock.h>

#include "harness/support/errors.hpp"
#include "heap/base/random.hpp"
#include "tests/harness/engines/gc_log/logs.hpp"

// Logs as people have them.

namespace evaclab::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

using Change = std::function<std::string(std::string)>;

std::string message_of(const std::string& line) { return line.substr(line.find("] ") + 2); }

std::string replace_all(std::string text, std::string_view old, std::string_view fresh) {
  for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += fresh.size()) {
    text.replace(at, old.size(), fresh);
  }
  return text;
}

std::string with_decimal_commas(std::string line) {
  for (std::size_t i = 1; i + 1 < line.size(); ++i) {
    if (line[i] == '.' && std::isdigit(line[i - 1]) != 0 && std::isdigit(line[i + 1]) != 0)
      line[i] = ',';
  }
  return line + "\n";
}

std::string as_utf16(const std::string& line) {
  std::string wide;
  for (const char letter : line + "\r\n") wide += {letter, '\0'};
  return wide;
}

std::string with_other_decorators(const std::string& line) {
  const long long milliseconds = std::llround(std::stod(line.substr(1)) * 1000);
  return fmt::format("[{}ms][{}ms][{}ns][app-7][41][42]{}\n", 1'700'000'000'000 + milliseconds,
                     milliseconds, milliseconds * 1'000'000, line.substr(line.find(']') + 1));
}

const std::vector<std::pair<std::string, Change>> kChanges = {
    {"CRLF", [](const std::string& line) { return line + "\r\n"; }},
    {"CR", [](const std::string& line) { return line + "\r"; }},
    {"UTF-16", as_utf16},
    {"decimal commas", with_decimal_commas},
    {"other decorators", with_other_decorators},
    {"Kubernetes",
     [](const std::string& line) { return "2026-01-01T00:00:00.1Z stdout F " + line + "\n"; }},
    {"kubectl", [](const std::string& line) { return "[pod/app-1/app] " + line + "\n"; }},
    {"Compose", [](const std::string& line) { return "\33[36mapp-1  |\33[0m " + line + "\n"; }},
    {"syslog",
     [](const std::string& line) { return "Jan  4 12:00:00 host java[77]: " + line + "\n"; }},
    {"Docker",
     [](const std::string& line) {
       const std::string escaped = replace_all(
           replace_all(replace_all(line, ">", "\\u003e"), "<", "\\u003c"), "\"", "\\\"");
       return R"({"log":")" + escaped + R"(\n","stream":"stdout","time":"2026-01-01T00:00:00Z"})" +
              "\n";
     }},
    {"other lines",
     [](const std::string& line) {
       return line + "\n[99.0s][info][class,load] Trigger: x\nTrigger: the program's own\n\n";
     }},
};

TEST(GcLogVariants, ReadTheSame) {
  for (const std::string name : {"overload", "humongous", "g1", "zgc"}) {
    const std::string text = fixture_text(name);
    const RunResult original = read_fixture(name);
    for (const auto& [title, change] : kChanges) {
      const RunResult changed = read_text(each_line(text, change));
      EXPECT_EQ(changed.metrics, original.metrics) << name << " with " << title;
      EXPECT_EQ(changed.log->triggers, original.log->triggers) << name << " with " << title;
    }
  }
}

TEST(GcLogVariants, WithoutDecoratorsHaveCountsAndNoRates) {
  for (const std::string prefix : {"", "app-1 | "}) {
    for (const std::string name : {"failed-copies", "g1", "zgc"}) {
      SCOPED_TRACE(prefix + name);
      const Metrics original = read_fixture(name).metrics;
      const RunResult bare = read_text(each_line(fixture_text(name), [&](const std::string& line) {
        return prefix + message_of(line) + "\n";
      }));
      for (const Metric metric :
           {metric::kPauseCount, metric::kPauseTotal, metric::kYoungCycles, metric::kFullCycles,
            metric::kEvacuationFailures, metric::kPromoted}) {
        EXPECT_EQ(bare.metrics[metric], original[metric]) << metric.name();
      }
      EXPECT_EQ(bare.metrics[metric::kRunSeconds], std::nullopt);
      EXPECT_EQ(bare.metrics[metric::kAllocationRate], std::nullopt);
      EXPECT_THAT(bare.log->lacks.at(0).setting, HasSubstr("uptime"));
    }
  }
}

TEST(GcLogVariants, KeepTimeByDatesAcrossAChangeOfZone) {
  const RunResult result = read_text(
      "[2026-03-29T01:59:59.000+0100] Using G1\n"
      "[2026-03-29T03:00:01.000+0200] GC(0) Pause Young (Normal) (G1 Evacuation Pause) "
      "20M->2M(64M) 1.000ms\n");
  EXPECT_EQ(result.metrics[metric::kRunSeconds], 2);
  EXPECT_EQ(result.metrics[metric::kAllocationRate], (10_MiB).as_double());
}

TEST(GcLogVariants, ARotatedSetIsReadInTheOrderWritten) {
  const TempFolder folder;
  shell("gzip -dc " + fixture_path("generational") + " >all && split -n l/4 -d all x",
        folder.path());
  std::vector<std::string> parts;
  for (const char* name : {"x02", "x00", "x03", "x01"}) parts.push_back(folder / name);
  parts.push_back(folder.write("newest", ""));
  EXPECT_EQ(result_from_gc_log(parts, {}).metrics, read_fixture("generational").metrics);

  parts.erase(parts.begin());
  const RunResult gapped = result_from_gc_log(parts, {.warmup = std::chrono::milliseconds(700)});
  EXPECT_EQ(gapped.log->extent.gaps, 1);
  EXPECT_NEAR(*gapped.metrics[metric::kAllocationRate] / (1_MiB).as_double(), 150, 7.5);
}

TEST(GcLogVariants, ARestartAddsUpEvenWithAnotherCollector) {
  const Metrics first = read_fixture("failed-copies").metrics;
  const Metrics second = read_fixture("g1").metrics;
  const RunResult both = read_text(fixture_text("failed-copies") + fixture_text("g1"));
  EXPECT_EQ(both.log->extent.restarts, 1);
  EXPECT_EQ(both.log->jvm.collector, JvmCollector::G1);
  for (const Metric metric :
       {metric::kPauseCount, metric::kYoungCycles, metric::kFullCycles, metric::kRunSeconds}) {
    EXPECT_NEAR(*both.metrics[metric], *first[metric] + *second[metric], 1e-9) << metric.name();
  }
}

TEST(GcLogVariants, ACutLineGivesNoWrongFigure) {
  const std::string line =
      "[1.500s][info][gc] GC(1) Pause Young (Normal) (G1 Evacuation Pause) 20M->2M(64M) 12.345ms";
  const std::string whole =
      "\n[2.000s][info][gc] GC(2) Pause Young (Normal) (G1 Evacuation Pause) 20M->2M(64M) "
      "1.000ms\n";
  for (std::size_t cut = 1; cut < line.size(); ++cut) {
    EXPECT_EQ(read_text(whole + replace_all(line, "1.5", "2.5").substr(0, cut))
                  .metrics[metric::kPauseTotal],
              0.001)
        << cut;
    const Metrics metrics = read_text(line.substr(cut) + whole).metrics;
    EXPECT_EQ(metrics[metric::kPauseCount], cut <= line.find("GC(") ? 2 : 1) << cut;
    EXPECT_LT(metrics[metric::kRunSeconds], 0.6) << cut;
  }
}

TEST(GcLogVariants, AnOverlongLineIsCountedAndPassedOver) {
  const std::string pause = "GC(1) Pause Full 20M->2M(64M) 1.000ms\n";
  const RunResult result = read_text(std::string(1'000'000, ' ') + pause + pause);
  EXPECT_EQ(result.metrics[metric::kPauseCount], 1);
  EXPECT_EQ(result.log->extent.unknown_lines, 1);
}

TEST(GcLogVariants, OtherFilesAreRefusedWithTheCause) {
  const auto refused = [](const std::string& text, const std::string& cause) {
    EXPECT_THAT([&] { read_text(text); }, ThrowsMessage<UsageError>(HasSubstr(cause))) << text;
  };
  refused("", "no GC line");
  refused("Trigger: hello\n", "no GC line");
  refused("[0.1s][info][class,load] java.lang.Object\n", "no GC line");
  refused(
      "2019-01-01T00:00:01.000+0000: 1.2: [GC (Allocation Failure) [PSYoungGen: 33K->5K(38K)], "
      "0.01 secs]\n",
      "JDK 8");
  refused("PK\3\4 gc.log", "archive");
  refused(std::string("\x1f\x8b\x08") + std::string(100, 'x'), "cannot read");
}

/// Each damaged log still gives a result, whose figures are finite and not negative.
TEST(GcLogVariants, NoDamageBreaksTheReader) {
  const std::vector<std::string> words = {"99999999999999999999",
                                          "4294967296",
                                          "0",
                                          "-1",
                                          "G",
                                          "->",
                                          "(",
                                          ")",
                                          "[",
                                          "]",
                                          "\n",
                                          " ",
                                          "ms",
                                          "GC(0) ",
                                          "(Old)",
                                          "Pause Full ",
                                          "\xff"};
  Random random(1);
  for (const std::string& name : kFixtures) {
    const std::string text = each_line(fixture_text(name), [](const std::string& line) {
      return line.find("gc,stats") == std::string::npos ? line + "\n" : "";
    });
    for (int round = 0; round < 20; ++round) {
      std::string damaged = text.substr(round % 2 == 0 ? 0 : random.below(text.size() / 2), 30'000);
      for (int edit = 0; edit < 200; ++edit) {
        const std::string piece = edit % 4 == 0 ? text.substr(random.below(text.size()), 200)
                                                : words[random.below(words.size())];
        damaged.replace(random.below(damaged.size()), random.below(4), piece);
      }
      for (const auto& [metric, value] : read_text(damaged).metrics.values) {
        ASSERT_TRUE(std::isfinite(value) && value >= 0)
            << name << ", round " << round << ", " << metric.name();
      }
    }
  }
}

}  // namespace
}  // namespace evaclab::testing
