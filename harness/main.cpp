#include "harness/cli/commands.hpp"

int main(int argc, char** argv) {
  return static_cast<int>(evaclab::dispatch({argv + 1, argv + argc}));
}
