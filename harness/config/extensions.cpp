#include "harness/config/extensions.hpp"

#include <map>

#include "harness/config/plugins/loader.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/strings.hpp"

namespace evaclab {
namespace {

void add_plugin(const std::string& path, Extensions& extensions) {
  for (WorkloadType& type : load_plugin(path, extensions.policies)) {
    if (std::ranges::count(extensions.workloads, type.name, &WorkloadType::name) > 0) {
      throw UsageError("'" + path + "' has a workload '" + type.name + "', but that name is taken");
    }
    extensions.workloads.push_back(std::move(type));
  }
}

}  // namespace

const Extensions& extensions_for(const Choices& choices) {
  static std::map<std::vector<std::string>, Extensions> loaded;
  const std::span<const Choice> plugins = choices.all(&Settings::plugins);
  std::vector<std::string> paths;
  for (const Choice& plugin : plugins) add_once(paths, plugin.text);
  if (!loaded.contains(paths)) {
    Extensions extensions;
    for (const std::string& path : paths) {
      blaming(std::ranges::find(plugins, path, &Choice::text)->origin,
              [&] { add_plugin(path, extensions); });
    }
    loaded.emplace(paths, std::move(extensions));
  }
  return loaded.at(paths);
}

}  // namespace evaclab
