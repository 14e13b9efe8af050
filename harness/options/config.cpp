#include "harness/options/config.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "harness/options/host.hpp"
#include "harness/plugins/loader.hpp"
#include "harness/text/errors.hpp"
#include "harness/text/strings.hpp"

namespace evaclab {
namespace {

struct ValueToJson {
  Json operator()(Bytes size) const { return size.count(); }
  Json operator()(Duration time) const { return to_seconds(time); }
  Json operator()(const auto& plain) const { return plain; }
};

bool same_values(const Parameters& some, const Parameters& others) {
  return std::ranges::equal(some.entries, others.entries, [](const auto& one, const auto& other) {
    return one.second.value == other.second.value;
  });
}

}  // namespace

Config::Config(Choices choices, const Config* baseline) : choices_(std::move(choices)) {
  if (baseline != nullptr) baseline_ = baseline->baseline_.value_or(baseline->sizing_context());
  for (const OptionGroup& group : option_table()) {
    if (group.validate) group.validate(*this);
  }
  for (const Option& option : all_options()) value(option.name);
  parameters();
}

const std::optional<Value>& Config::value(const std::string& option) const {
  if (const auto known = values_.find(option); known != values_.end()) return known->second;
  const Option& row = item_named(all_options(), "option", option);
  std::optional<Value> found;
  if (given(option)) {
    found = row.domain.parse(choices_.options.at(option).back().text);
  } else if (row.fallback.compute) {
    found = row.fallback.compute(*this);
  } else if (row.flag) {
    found = false;
  }
  return values_[option] = std::move(found);
}

std::vector<std::string> Config::all(const std::string& option) const {
  std::vector<std::string> texts;
  if (!given(option)) return texts;
  for (const Choice& choice : choices_.options.at(option)) texts.push_back(choice.text);
  return texts;
}

std::string Config::idleness(const Option& option) const {
  return option.idle ? option.idle(*this) : "";
}

const WorkloadType& Config::workload() const {
  if (workload_) return *workload_;
  const std::vector<WorkloadType> types = available_workloads(choices_);
  const auto name = get<std::string>("workload");
  const std::string origin = given("workload") ? choices_.options.at("workload").back().origin : "";
  const Domain known = Domain::one_of(names_in(types));
  const Value exact = blaming(origin, [&] { return known.parse(name); });
  values_["workload"] = exact;
  return workload_.emplace(item_named(types, "workload", spell(exact)));
}

const Parameters& Config::parameters() const {
  if (!parameters_)
    parameters_ = resolved(chosen_parameters(), baseline_.value_or(sizing_context()));
  return *parameters_;
}

WorkloadContext Config::sizing_context() const {
  return {.heap = get<Bytes>("heap"),
          .region_size = RegionSize(get<Bytes>("region-size")),
          .threads = static_cast<unsigned>(get<std::uint64_t>("threads")),
          .seed = get<std::uint64_t>("seed"),
          .rate = given("rate") ? get<double>("rate") : 0};
}

Parameters Config::chosen_parameters() const {
  const WorkloadType& type = workload();
  Parameters chosen;
  for (const Parameter& parameter : type.parameters) {
    chosen.entries[parameter.name] = {parameter.default_value};
  }
  for (const auto& entry : choices_.parameters) {
    chosen.entries[entry.first] = blaming(entry.second.origin, [&] {
      const Parameter& parameter =
          item_named(type.parameters, type.name + " parameter", entry.first);
      return Parameters::Entry{Domain::of(parameter).parse(entry.second.text), true};
    });
  }
  return chosen;
}

Parameters Config::resolved(Parameters parameters, const WorkloadContext& context) const {
  try {
    if (workload().resolve) workload().resolve(parameters, context);
  } catch (const BadParameters& error) {
    throw UsageError(workload().name + ": " + error.what());
  }
  return parameters;
}

/// The shortest list from which a run by itself arrives at these parameters: those chosen, or also
/// those that sizing changed, or all.
Parameters Config::parameters_to_pass() const {
  Parameters passed = chosen_parameters();
  for (const bool unchanged_too : {false, true}) {
    try {
      if (same_values(resolved(passed, sizing_context()), parameters())) break;
    } catch (const UsageError&) {  // NOLINT(bugprone-empty-catch)
      // Relative sizes may be impossible in this heap, though the baseline's absolute ones are not.
    }
    for (auto& [name, entry] : passed.entries) {
      const Value& wanted = parameters().entries.at(name).value;
      if (unchanged_too || entry.value != wanted) entry = {wanted, true};
    }
  }
  return passed;
}

std::vector<std::string> Config::arguments() const {
  std::vector<std::string> words;
  for (const Option& option : all_options()) {
    if (option.role != Role::Run || !idleness(option).empty()) continue;
    // These defaults would be different on another machine or in another executable.
    const bool pinned = option.name == "workload" || option.name.ends_with("gc-threads") ||
                        (option.name == "simulate" && get<bool>("simulate"));
    if (option.repeats) {
      for (const std::string& text : all(option.name)) append_argument(words, option, text);
    } else if (given(option.name) || pinned) {
      append_argument(words, option, spell(*value(option.name)));
    }
  }
  for (const auto& [name, entry] : parameters_to_pass().entries) {
    if (entry.given) words.insert(words.end(), {"--param", name + "=" + spell(entry.value)});
  }
  return words;
}

std::string Config::command() const { return program_name() + " run " + shell_line(arguments()); }

Json Config::to_json() const {
  Json json = Json::object();
  for (const Option& option : all_options()) {
    if (option.role != Role::Run || option.name == "param") continue;
    Json& entry = json[option.name];
    if (option.repeats) {
      entry = all(option.name);
    } else if (const std::optional<Value>& found = value(option.name)) {
      const bool on_off = std::holds_alternative<bool>(*found) && !option.flag;
      entry = on_off ? Json(spell(*found)) : std::visit(ValueToJson(), *found);
    }
  }
  Json& values = json["params"] = Json::object();
  for (const Parameter& parameter : workload().parameters) {
    values[parameter.name] =
        std::visit(ValueToJson(), parameters().entries.at(parameter.name).value);
  }
  return json;
}

void append_argument(std::vector<std::string>& words, const Option& option,
                     const std::string& text) {
  const std::string name = "--" + option.name;
  if (option.flag && text == "on") {
    words.push_back(name);
  } else if (option.flag || text.starts_with('-')) {
    words.push_back(name + "=" + text);
  } else {
    words.insert(words.end(), {name, text});
  }
}

namespace {

std::vector<WorkloadType> load_plugins(const Choices& choices, PolicyRegistry& policies) {
  std::vector<WorkloadType> types = built_in_workloads();
  if (!choices.has("plugin")) return types;
  std::vector<std::string> loaded;
  for (const Choice& plugin : choices.options.at("plugin")) {
    if (std::ranges::count(loaded, plugin.text) > 0) continue;
    loaded.push_back(plugin.text);
    try {
      for (WorkloadType& type : load_plugin(plugin.text, policies)) {
        if (std::ranges::count(types, type.name, &WorkloadType::name) > 0) {
          throw BadPlugin("'" + plugin.text + "' has a workload '" + type.name +
                          "', but that name is taken");
        }
        types.push_back(std::move(type));
      }
    } catch (const BadPlugin& error) {
      throw UsageError(plugin.origin + ": " + error.what());
    }
  }
  return types;
}

}  // namespace

std::vector<WorkloadType> available_workloads(const Choices& choices) {
  PolicyRegistry policies = built_in_policies();
  return load_plugins(choices, policies);
}

PolicyRegistry available_policies(const Choices& choices) {
  PolicyRegistry policies = built_in_policies();
  load_plugins(choices, policies);
  return policies;
}

}  // namespace evaclab
