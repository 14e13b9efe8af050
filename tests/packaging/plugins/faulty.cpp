#include <cstdlib>
#include <stdexcept>
#include <string_view>

#include "mutators/plugin.hpp"

// Makes the mistake that the environment names.
void evaclab_add_workloads(std::vector<evaclab::WorkloadType>& workloads) {
  using namespace evaclab;
  const std::string_view mistake = std::getenv("PLUGIN_MISTAKE");
  if (mistake == "throws") throw std::runtime_error("its own words");
  if (mistake == "empty") return;

  WorkloadType& type = workloads.emplace_back();
  type.name = mistake == "name" ? "a,b" : "faulty";
  type.parameters.push_back(count_parameter("size", 1, "", 0, 2));
  if (mistake == "twice") type.parameters.push_back(type.parameters.front());
  if (mistake == "bound") type.parameters.front().most = 2.0;
  if (mistake == "operations") type.operations.clear();
  if (mistake != "rate") type.default_rate = [](const Parameters&) { return 1.0; };
  if (mistake != "set-up") {
    type.set_up = [](Mutator&, const Parameters&, const WorkloadContext&) { return nullptr; };
  }
}
