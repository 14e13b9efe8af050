#include "harness/run/listener.hpp"

namespace evaclab {

RunListeners report_listeners(const Config& /*config*/) { return {}; }

}  // namespace evaclab
