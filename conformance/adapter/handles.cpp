#include "adapter/handles.hpp"

namespace actionnet::kit {

Result<State> decode_state_of(const Game& game, const Hex& encoded) {
  Result<State> state = decode_state(encoded.bytes, features_of(game.schema()));
  if (!state) return state;
  if (Refusal refusal = check_fit(game.schema(), *state)) return *refusal;
  return state;
}

Answer hash_of(const OpenWorld& world) { return {hash_text(world.manager.hash())}; }

Json with_tick_hashes(OpenWorld& world, const TickReport& report, Json answer) {
  world.events.assign(report.events.begin(), report.events.end());
  answer["hash"] = hash_text(world.manager.hash());
  answer["events"] = hash_text(hash_events(report.events));
  if (&world.manager.game() != &no_game()) {
    answer["effects"] = hash_text(hash_effects(report.effects));
  }
  if (world.manager.game().schema().solvers != Features{}.solvers) {
    answer["solver_events"] = hash_text(hash_solver_events(report.solver_events));
  }
  if (const Refusal& refusal = world.manager.overcrowding()) {
    answer["overcrowded"] = refusal->message;
  }
  return answer;
}

Answer load_world(const Worlds& worlds, const std::string& handle, const Game& game,
                  const Hex& state, const Features& features) {
  WorldManager manager(game, {});
  if (const Refusal refusal = manager.load(state.bytes, features)) {
    return answer_of(*refusal);
  }
  return hash_of(worlds.open(handle, std::move(manager)));
}

}  // namespace actionnet::kit
