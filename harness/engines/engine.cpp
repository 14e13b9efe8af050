#include "harness/engines/engine.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>

#include "harness/config/plugins/loader.hpp"
#include "harness/engines/heap_run.hpp"
#include "harness/engines/jvm_engine.hpp"
#include "harness/support/child_process.hpp"
#include "harness/support/digest.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/host.hpp"
#include "harness/support/strings.hpp"

namespace evaclab {
namespace {

/// Our own heap. The simulator is the same program built on the other platform.
class HeapEngine final : public Engine {
 public:
  explicit HeapEngine(bool simulates) : simulates_(simulates) {}

  EngineKind kind() const override {
    return simulates_ ? EngineKind::Simulated : EngineKind::Native;
  }
  bool is_exact() const override { return simulates_; }
  std::string build(const Config& config) const override {
    return first_digest_of(code_of(config));
  }
  bool was_rebuilt(const Config& config) const override { return any_has_changed(code_of(config)); }

  ExitStatus run(const Config& config, Audience& audience) const override {
    if (simulates_ == built_for_simulation()) return run_on_heap(config, audience);
    if (!simulates_) throw UsageError("this executable can only simulate");
    std::vector<std::string> words = config.arguments();
    words.insert(words.begin(), {program(), "run"});
    for (const auto& [option, list] : config.choices().options) {
      if (option->role == Role::Output) option->append_to(words, list.back().text);
    }
    execv(words.front().c_str(), argument_vector(words).data());
    throw UsageError("--simulate needs '" + words.front() + "': " + std::strerror(errno));
  }

 private:
  std::filesystem::path program() const {
    std::filesystem::path path = program_path();
    if (simulates_ != built_for_simulation())
      path.replace_filename(simulates_ ? "evaclab-sim" : "evaclab");
    return path;
  }

  std::vector<std::filesystem::path> code_of(const Config& config) const {
    std::vector<std::filesystem::path> files = {program()};
    for (std::filesystem::path plugin : config->plugins)
      files.push_back(simulates_ ? plugin.replace_extension(".sim.so") : plugin);
    return files;
  }

  bool simulates_;
};

}  // namespace

const Engine& engine_for(const Settings& settings) {
  static const HeapEngine native(false);
  static const HeapEngine simulator(true);
  if (settings.java) return jvm_engine();
  return settings.simulate ? simulator : native;
}

RunResult blank_result(const Config& config) {
  const Engine& engine = engine_for(*config);
  const Machine machine{.cpu = host_cpu(),
                        .cores = host_cores(),
                        .memory = host_memory(),
                        .system = host_system(),
                        .compiler = __VERSION__};
  return {{.build = engine.build(config),
           .command = config.command(),
           .simulated = config->simulate,
           .config = config.recorded()},
          {.engine = engine.kind(), .machine = machine},
          std::string(program_version())};
}

void judge_limits(RunResult& result, const std::vector<Limit>& limits) {
  std::vector<std::string> broken;
  for (const Limit& limit : limits) {
    const std::optional<double> value = result.metrics[limit.metric];
    result.limits.push_back({limit, value, limit.holds(result.metrics)});
    if (result.limits.back().holds) continue;
    broken.push_back(fmt::format("{} does not hold: it was {}", limit.text,
                                 value ? limit.metric.format(value) : "not measured"));
  }
  if (broken.empty() || result.outcome != Outcome::Ok) return;
  result.outcome = Outcome::Limit;
  result.message = joined(broken, "\n");
}

}  // namespace evaclab
