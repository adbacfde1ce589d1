#pragma once

// Set fragments and seeded random frames of the drill, for the vectors and for the reference's
// property tests. The rule on the order of draws in random_worlds.hpp holds here too.

#include "actionnet/internal/games/drill.hpp"
#include "generator/random/random_worlds.hpp"

namespace actionnet::kit {

const Drill& drill();

inline constexpr Seat one{1};
inline constexpr Seat two{2};
inline constexpr BodyId first_pawn{6};
inline constexpr BodyId second_pawn{8};

inline Frame holding(Seat seat, Button button) { return {.inputs = {{seat, {bit_of(button)}}}}; }
inline Frame letting_go(Seat seat) { return {.inputs = {{seat, {}}}}; }

/// Players one and two have just joined. A shot from one hits two about eight ticks later.
State two_players(Tick tick = Tick{1});

/// Now and then with an undeclared button, or an axis past its range.
Input random_input(Rng& rng);

/// Of any kind, aimed at what `state` has; some are refused.
Command random_command(Rng& rng, const State& state);

/// Joins, leaves, inputs and commands, in no tidy order, and some for seats that do not exist.
Frame random_frame(Rng& rng, const State& state);

/// Each aimed at the state that the ones before it lead to.
std::vector<Frame> random_frames(Rng& rng, const State& start, size_t count);

}  // namespace actionnet::kit
