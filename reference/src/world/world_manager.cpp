#include "actionnet/world/world_manager.hpp"

namespace actionnet {

TickReport WorldManager::serve(Frame& frame, LogicHandler* logic, Random& secret) {
  TickReport report = step(frame);
  if (logic != nullptr) {
    Authority server(*game_, state_, workspace_, secret, frame);
    logic->server_tick(server, report.events);
    report.effects = workspace_.effects;
    report.solver_events = workspace_.solver_events;
  }
  return report;
}

void WorldManager::save(State& snapshot) const { copy_state(snapshot, state_); }

// [world.restore]
void WorldManager::restore(const State& snapshot) { copy_state(state_, snapshot); }

Refusal WorldManager::load(std::span<const uint8_t> bytes) {
  return load(bytes, features_of(game_->schema()));
}

// [world.decoding]
Refusal WorldManager::load(std::span<const uint8_t> bytes, const Features& features) {
  Result<State> decoded = decode_state(bytes, features);
  if (!decoded) return decoded.error();
  if (Refusal refusal = check_fit(game_->schema(), *decoded)) return refusal;  // [rollback.fit]
  state_ = std::move(*decoded);
  return std::nullopt;
}

}  // namespace actionnet
