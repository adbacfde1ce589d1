#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "actionnet/world/world_manager.hpp"

namespace actionnet::kit {

/// A command, given after the physics of each tick from `first_tick` to `last_tick`.
struct TimedCommand {
  uint32_t first_tick = 0;
  uint32_t last_tick = 0;
  Command command;
  std::string source;  ///< "file:line", for when it is refused.
};

/// After tick `from`, go back to the state after tick `to`, and run on from there.
struct Rewind {
  uint32_t from = 0;
  uint32_t to = 0;
};

struct Scenario {
  std::string name;
  std::string purpose;
  std::vector<std::string> clauses;
  uint32_t ticks = 0;
  uint64_t seed = 0;
  Settings settings;
  std::vector<Body> bodies;  ///< Those that are there from the start.
  std::map<BodyId, std::string> names;
  std::vector<TimedCommand> commands;  ///< Spawns first, then in the order of the file.
  std::vector<Rewind> rewinds;         ///< By `from`.
};

/// Throws InputError, with the file, the line, the key and the likely fix.
Scenario read_scenario(const std::filesystem::path& path);

Frame frame_at(const Scenario& scenario, uint32_t tick);

/// The state after the last tick. Throws InputError if a command is refused.
State run_scenario(const Scenario& scenario);

}  // namespace actionnet::kit
