#include "adapter/layers/shapes/side_operations.hpp"

#include "adapter/layers/net/net_sides.hpp"

namespace actionnet::kit {

const Drill& second_revision_drill() {
  static const Drill game(second_solver_revision);
  return game;
}

void add_shape_side_operations(OperationTable& table) {
  const Sides sides = table.handles<OpenSide>();
  const Games games{&second_revision_drill()};
  table.operations["shapes.server"] = taking<std::string, GameId, Hex, ServerSetup, Time>(
      [=](const std::string& handle, const GameId& id, const Hex& state, const ServerSetup& setup,
          Time now) {
        return with_game(games, id, [&](const Game& game) {
          return open_server_side(sides, handle, game, state, setup, now);
        });
      });
  table.operations["shapes.client"] =
      taking<std::string, GameId, Time>([=](const std::string& handle, const GameId& id, Time now) {
        return with_game(games, id, [&](const Game& game) {
          return open_client_side(sides, handle, game, now);
        });
      });
}

}  // namespace actionnet::kit
