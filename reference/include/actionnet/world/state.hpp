#pragma once

#include <cstdint>
#include <vector>

#include "actionnet/math/random.hpp"
#include "actionnet/physics/world.hpp"
#include "actionnet/world/features.hpp"
#include "actionnet/world/input.hpp"
#include "actionnet/world/solver_sections.hpp"
#include "actionnet/world/tick.hpp"
#include "actionnet/world/values.hpp"

namespace actionnet {

/// [world.state] Everything that the next tick depends on. Copy a state to take a snapshot, and
/// assign the copy back to restore it ([world.restore]).
struct State {
  Tick tick{};
  Random random;
  World world;                  ///< The rigid bodies, and the settings.
  std::vector<Player> players;  ///< In seat order.
  Values values;
  SolverSections sections;

  friend bool operator==(const State&, const State&) = default;
};

constexpr Seat key_of(const Player& player) { return player.seat; }
constexpr ValueKey key_of(const Value& value) { return value.key; }

/// [world.create] An empty world at tick 0, with no game.
Result<State> make_state(const Settings& settings, uint64_t seed = 0,
                         const Features& features = built_in_features());

inline int32_t tick_rate_of(const State& state) { return state.world.settings.tick_rate; }

/// Like `to = from`, but `to` also reserves the capacity of `from`. This avoids a new allocation
/// each time a list grows by one.
void copy_state(State& to, const State& from);

/// Null if the seat is not taken. The pointer is valid until a player joins or leaves.
const Player* find_player(const State& state, Seat seat);
Player* find_player(State& state, Seat seat);

/// [rollback.commands] Fails if the holder (the player or body that has a variable) does not exist.
[[nodiscard]] Refusal check_holder(const State& state, Scope scope, uint32_t holder);

/// [world.legal] A state that passes this check is legal, and can be stepped. `step` and every
/// command keep a state legal. `legal` is a state that has already passed: if `state` still shares
/// its static bodies with `legal`, they are not checked again.
[[nodiscard]] Refusal check_state(const State& state,
                                  const Features& features = built_in_features(),
                                  const State& legal = {});

/// [rollback.fit] Checks that a legal state fits the game: that it can be a state of this schema.
[[nodiscard]] Refusal check_fit(const Schema& schema, const State& state);

}  // namespace actionnet
