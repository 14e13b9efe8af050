#pragma once

#include <string>

#include "harness/config/choices.hpp"
#include "mutators/workload.hpp"
#include "policies/registry.hpp"

namespace evaclab {

/// The commands, for `evaclab --help`.
std::string program_help();
/// One command's options, and the parameters of the workload or plugins that `choices` name.
std::string command_help(Command command, const Choices& choices);
/// docs/options.md.
std::string option_reference();

std::string workload_help(const WorkloadType& workload);
std::string policy_help(const PolicyType& policy);
/// A term, and beside or below it its meaning.
std::string definition(const std::string& term, const std::string& meaning);

}  // namespace evaclab
