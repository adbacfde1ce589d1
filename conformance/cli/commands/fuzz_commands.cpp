// What the two fuzzers both need.

#include "cli/commands/fuzz_commands.hpp"

#include "actionnet/transport/system.hpp"

namespace actionnet::kit {

uint64_t seed_for(const FuzzOptions& options) {
  return options.seed ? *options.seed : system_entropy() % 1'000'000;
}

}  // namespace actionnet::kit
