#include "harness/config/plugins/loader.hpp"

#include <dlfcn.h>
#include <elf.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <functional>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "harness/support/errors.hpp"
#include "harness/support/exit_status.hpp"
#include "mutators/plugin.hpp"

namespace evaclab {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kSimulatedSuffix = ".sim.so";
constexpr std::string_view kHowToRebuild =
    "; rebuild it against this evaclab: find_package(evaclab) with its prefix in "
    "CMAKE_PREFIX_PATH, then evaclab_add_plugin(NAME SOURCE...)";

[[noreturn]] void refuse(const fs::path& file, std::string_view why, std::string_view advice = "") {
  throw UsageError(fmt::format("plugin {} {}{}", file.string(), why, advice));
}

fs::path build_for_this_platform(const fs::path& file) {
  std::error_code unreadable;
  if (!fs::is_regular_file(file, unreadable)) {
    refuse(file, fs::exists(file, unreadable) ? "is not a file" : "does not exist");
  }
  if (file.string().ends_with(kSimulatedSuffix)) {
    refuse(file, "is the simulator's build; name the .so beside it, also with --simulate");
  }
  if (!platform::kSimulated) return file;
  fs::path sibling = fs::path(file).replace_extension(kSimulatedSuffix);
  if (!fs::is_regular_file(sibling, unreadable)) {
    refuse(file, fmt::format("cannot be simulated without {}, which evaclab_add_plugin builds "
                             "beside it; keep the two together",
                             sibling.string()));
  }
  return sibling;
}

template <class Function>
Function* find_function(void* library, const char* name) {
  return reinterpret_cast<Function*>(dlsym(library, name));
}

/// dlopen would map such a file and die of a bus error.
bool is_cut_short(const fs::path& file) {
  Elf64_Ehdr header{};
  std::ifstream(file, std::ios::binary).read(reinterpret_cast<char*>(&header), sizeof header);
  return std::memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 &&
         fs::file_size(file) < header.e_shoff + header.e_shnum * sizeof(Elf64_Shdr);
}

/// An exception from the initialiser of a static cannot be caught across dlopen.
void* open_guarded(const fs::path& file) {
  static std::string complaint;
  complaint =
      fmt::format("evaclab: plugin {} threw an exception as it was loaded\n", file.string());
  const std::terminate_handler usual = std::set_terminate([] {
    std::fputs(complaint.c_str(), stderr);
    std::_Exit(static_cast<int>(ExitStatus::BadUsage));
  });
  void* const library = [&]() noexcept { return dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL); }();
  std::set_terminate(usual);
  return library;
}

void* open_with_our_abi(const fs::path& file) {
  if (is_cut_short(file)) refuse(file, "is cut short; copy or build it again");
  // Given a bare name, dlopen would search the system's folders instead of the current one.
  void* const library = open_guarded(fs::absolute(file));
  if (library == nullptr) {
    refuse(file, fmt::format("cannot be loaded ({})", dlerror()), kHowToRebuild);
  }
  const auto abi = find_function<decltype(evaclab_plugin_abi)>(library, "evaclab_plugin_abi");
  if (abi == nullptr) {
    refuse(file, "is not an evaclab plugin: it does not include mutators/plugin.hpp");
  }
  if (std::string_view(abi()) != kPluginAbi) {
    refuse(file, fmt::format("was built for the ABI '{}', not for '{}'", abi(), kPluginAbi),
           kHowToRebuild);
  }
  return library;
}

/// `function`, with whatever it throws, but for a refusal of parameters, blamed on the plugin.
template <class Function>
auto guarded(const fs::path& file, std::string_view task, const Function& function) {
  return [=](auto&&... arguments) {
    try {
      return function(arguments...);
    } catch (const BadParameters&) {
      throw;
    } catch (const std::exception& error) {
      refuse(file, fmt::format("failed to {}: {}", task, error.what()));
    } catch (...) {
      refuse(file, fmt::format("failed to {}: it threw what is no std::exception", task));
    }
  };
}

/// Names must survive `--param NAME=VALUE`, `--vary NAME=A,B`, TOML keys and metric names.
bool is_plain_name(std::string_view name) {
  return !name.empty() && name.front() != '-' && std::ranges::all_of(name, [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '-' || c == '_';
  });
}

template <class Items, class NameOf>
void require_good_names(const fs::path& file, std::string_view kind, const Items& items,
                        NameOf name_of) {
  std::set<std::string> seen;
  for (const auto& item : items) {
    const std::string& name = std::invoke(name_of, item);
    if (!is_plain_name(name)) {
      refuse(file, fmt::format("names one {} '{}'; use lower-case letters, digits and hyphens",
                               kind, name));
    }
    if (!seen.insert(name).second) refuse(file, fmt::format("has two {}s named '{}'", kind, name));
  }
}

void require_complete(const fs::path& file, const WorkloadType& type) {
  const auto require = [&](bool holds, std::string_view what) {
    if (!holds) refuse(file, fmt::format("gives workload '{}' {}", type.name, what));
  };
  require(type.set_up != nullptr, "no set_up");
  require(type.default_rate != nullptr, "no default_rate");
  require(!type.operations.empty(), "no operations");
  require_good_names(file, "operation", type.operations, std::identity());
  require_good_names(file, "parameter", type.parameters, &Parameter::name);
  for (const Parameter& parameter : type.parameters) {
    for (const auto& bound : {parameter.least, parameter.most}) {
      require(!bound || bound->index() == parameter.default_value.index(),
              fmt::format("a bound on '{}' of another type than its default", parameter.name));
    }
  }
}

}  // namespace

bool built_for_simulation() { return platform::kSimulated; }

std::vector<WorkloadType> load_plugin(const fs::path& file, PolicyRegistry& policies) {
  const fs::path build = build_for_this_platform(file);
  void* const library = open_with_our_abi(build);
  const auto add_workloads =
      find_function<decltype(evaclab_add_workloads)>(library, "evaclab_add_workloads");
  const auto add_policies =
      find_function<decltype(evaclab_add_policies)>(library, "evaclab_add_policies");
  if (add_workloads == nullptr && add_policies == nullptr) {
    refuse(build, "defines neither evaclab_add_workloads nor evaclab_add_policies");
  }

  std::vector<WorkloadType> workloads;
  const std::size_t earlier_policies = policies.types().size();
  try {
    if (add_workloads != nullptr) guarded(build, "list its workloads", add_workloads)(workloads);
    if (add_policies != nullptr) guarded(build, "add its policies", add_policies)(policies);
  } catch (const BadParameters& error) {
    refuse(build, fmt::format("cannot be used: {}", error.what()));
  }
  if (workloads.empty() && policies.types().size() <= earlier_policies) {
    refuse(build, "adds no workload and no policy");
  }
  for (const PolicyType& type : std::span(policies.types()).subspan(earlier_policies)) {
    require_good_names(build, "policy", std::span(&type, 1), &PolicyType::name);
    require_good_names(build, "parameter", type.parameters, &Parameter::name);
  }
  require_good_names(build, "workload", workloads, &WorkloadType::name);
  for (WorkloadType& type : workloads) {
    require_complete(build, type);
    if (type.resolve) type.resolve = guarded(build, "resolve its parameters", type.resolve);
    type.default_rate = guarded(build, "give its default rate", type.default_rate);
    if (type.changes_over_time) {
      type.changes_over_time = guarded(build, "say whether it changes", type.changes_over_time);
    }
  }
  return workloads;
}

}  // namespace evaclab
