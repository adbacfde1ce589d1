#pragma once

#include <cstdint>

#include "actionnet/math/random.hpp"
#include "actionnet/physics/world.hpp"

namespace actionnet {

/// [world.state] How many ticks have been simulated. It wraps, and nothing depends on its value.
enum class Tick : uint32_t {};

constexpr Tick next_tick(Tick tick) { return Tick{raw(tick) + 1}; }

/// [world.state] Everything that the next tick depends on. A copy is a snapshot, and assigning one
/// back restores it ([world.restore]).
struct State {
  Tick tick{};
  Random random;
  World world;

  friend bool operator==(const State&, const State&) = default;
};

/// [world.create] An empty world at tick 0.
Result<State> make_state(const Settings& settings, uint64_t seed = 0);

/// [world.legal] A state that passes can be stepped. `step` and every command keep a state legal.
[[nodiscard]] Refusal check_state(const State& state);

}  // namespace actionnet
