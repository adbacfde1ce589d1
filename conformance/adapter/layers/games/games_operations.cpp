// The operations that run a game's server logic.

#include "adapter/operation_table.hpp"

namespace actionnet::kit {
namespace {

Answer host(OpenWorld& world, Seed seed) {
  world.logic = world.manager.game().make_logic();
  world.secret = seeded_random(seed.value);
  return {};
}

Answer serve(OpenWorld& world, const std::vector<Frame>& frames) {
  Json ticks = Json::array();
  for (Frame frame : frames) {
    const auto given = std::ssize(frame.commands);
    const TickReport report = world.manager.serve(frame, world.logic.get(), world.secret);
    frame.commands.erase(frame.commands.begin(), frame.commands.begin() + given);
    ticks.push_back(with_tick_hashes(world, report, {{"commands", to_json(frame.commands)}}));
  }
  return {ticks};
}

void add_games_operations(Operations& operations, const Worlds& worlds) {
  operations["games.host"] = worlds.on<Seed>(host);
  operations["games.serve"] = worlds.on<std::vector<Frame>>(serve);
}

}  // namespace

Layer games_layer() {
  const auto add = [](OperationTable& table) {
    add_games_operations(table.operations, table.handles<OpenWorld>());
  };
  return {.name = "games", .order = 70, .add_operations = add};
}

}  // namespace actionnet::kit
