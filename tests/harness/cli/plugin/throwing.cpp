// Throws something that is no std::exception, at the moment that THROW_AT names.

#include <cstdlib>
#include <string_view>

#include "mutators/plugin.hpp"

namespace {

bool throw_if_asked(std::string_view moment) {
  const char* const asked = std::getenv("THROW_AT");
  if (asked != nullptr && moment == asked) throw 42;
  return true;
}

[[maybe_unused]] const bool kLoaded = throw_if_asked("load");

}  // namespace

void evaclab_add_workloads(std::vector<evaclab::WorkloadType>& workloads) {
  using namespace evaclab;
  throw_if_asked("list");
  workloads.push_back({.name = "throwing",
                       .resolve = [](auto&, auto&) { throw_if_asked("resolve"); },
                       .default_rate = [](auto&) { return throw_if_asked("rate") ? 1.0 : 0.0; },
                       .set_up = [](auto&...) { return nullptr; }});
}
