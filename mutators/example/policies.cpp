#include "occupancy_trigger.hpp"
#include "oldest_first.hpp"

void evaclab_add_policies(evaclab::PolicyRegistry& policies) {
  evaclab::add_occupancy_trigger(policies);
  evaclab::add_oldest_first(policies);
}
