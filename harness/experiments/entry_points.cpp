#include "harness/commands/commands.hpp"
#include "harness/run/listener.hpp"

namespace evaclab {

ExitStatus compare_command(const Invocation& /*invocation*/) { return ExitStatus::BadUsage; }
ExitStatus search_command(const Invocation& /*invocation*/) { return ExitStatus::BadUsage; }
ExitStatus soak_command(const Invocation& /*invocation*/) { return ExitStatus::BadUsage; }
ExitStatus report_command(const Invocation& /*invocation*/) { return ExitStatus::BadUsage; }

RunListeners table_listeners(const Config& /*config*/) { return {}; }

}  // namespace evaclab
