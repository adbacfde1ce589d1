#include "actionnet/world/world_manager.hpp"

namespace actionnet {

std::span<const Event> simulate(State& state, CollisionManager& collisions) {
  state.tick = next_tick(state.tick);
  return collisions.step(state.world);
}

TickReport step(State& state, const Frame& frame, CollisionManager& collisions) {
  TickReport report{simulate(state, collisions)};
  for (size_t i = 0; i < frame.commands.size(); ++i) {
    if (Refusal refusal = apply_command(state, frame.commands[i])) {
      report.refused.push_back({i, *refusal});
    }
  }
  return report;
}

void WorldManager::save(State& snapshot) const { snapshot = state_; }

void WorldManager::restore(const State& snapshot) { state_ = snapshot; }

Refusal WorldManager::load(std::span<const uint8_t> bytes) {
  Result<State> decoded = decode_state(bytes);
  if (!decoded) return decoded.error();
  state_ = std::move(*decoded);
  return std::nullopt;
}

}  // namespace actionnet
