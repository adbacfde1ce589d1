#include "adapter/games.hpp"

#include <algorithm>

#include "actionnet/games/soccer.hpp"
#include "actionnet/games/tag.hpp"
#include "actionnet/internal/games/drill.hpp"
#include "actionnet/internal/games/organ.hpp"
#include "actionnet/internal/games/parlour.hpp"
#include "actionnet/internal/world/solver.hpp"
#include "actionnet/rooms/room_server.hpp"
#include "adapter/json.hpp"
#include "adapter/layers.hpp"

namespace actionnet::kit {

GameId id_of(const Schema& schema) { return {schema.name, hash_text(hash_schema(schema))}; }

Games with_sample_games(Games own) {
  static const Drill drill;
  static const Organ organ;
  static const Parlour parlour;
  static const Annexe porch(Annexe::Kind::porch);
  static const Annexe attic(Annexe::Kind::attic);
  static const Annexe landing(Annexe::Kind::landing);
  static const Annexe cellar(Annexe::Kind::cellar);
  static const Soccer soccer;
  static const Tag tag;
  for (const Game* sample :
       Games{&drill, &parlour, &soccer, &tag, &organ, &porch, &attic, &landing, &cellar}) {
    if (find_game(own, sample->schema().name) == nullptr) own.push_back(sample);
  }
  return own;
}

const Game* find_game(const Games& games, std::string_view name) {
  const auto found = std::find_if(games.begin(), games.end(),
                                  [name](const Game* game) { return game->schema().name == name; });
  return found == games.end() ? nullptr : *found;
}

Refusal check_games(const Games& games) {
  for (const Game* game : games) {
    const std::string& name = game->schema().name;
    if (Refusal refusal = check_schema(game->schema())) return refusal;
    if (Refusal refusal = check_can_hide(*game)) return refusal;
    for (const Solver* solver : game->schema().solvers) {
      if (known_features().has(*solver)) continue;
      return Error{
          ErrorCode::out_of_range,
          "the solver \"" + std::string(solver->name) +
              "\" is in no layer, so its replays could not be read; add it to its layer's solvers"};
    }
    if (name.empty() || find_game(games, name) != game) {
      return Error{ErrorCode::out_of_range,
                   "each game needs a name of its own, and \"" + name + "\" is not one"};
    }
  }
  return std::nullopt;
}

}  // namespace actionnet::kit
