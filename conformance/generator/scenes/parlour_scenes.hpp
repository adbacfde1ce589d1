#pragma once

// Set fragments and seeded random requests of the parlour, for the vectors and for the reference's
// property tests.

#include "actionnet/internal/games/parlour.hpp"
#include "generator/random/random_frames.hpp"

namespace actionnet::kit {

const Parlour& parlour();

/// A state of the parlour, to be changed by hand. Players one and two are at (80, 150) and
/// (160, 150), with three empty slots each.
struct ParlourScene {
  ParlourScene();
  ParlourScene(const ParlourScene&) = delete;

  BodyId add(BlueprintId blueprint, Vec2 position, Seat owner = Seat::none) {
    return controls.spawn({blueprint, owner, position});
  }
  /// With a slot for each stack.
  BodyId add_crate(Vec2 position, const Stacks& stacks, Seat owner = Seat::none);
  void hold(BodyId body, const Stacks& stacks);
  /// By the game's rules.
  void play(const Frame& frame = {}, int32_t ticks = 1);

  State state;
  Workspace workspace;
  Simulation controls{parlour(), state, workspace};
};

inline Stack coins(int32_t count) { return {parlour().coin, count}; }
inline Stack a_sword() { return {parlour().sword, 1}; }

/// Mostly sensible, on those bodies; with `add` and `remove` now and then.
Transaction random_transaction(Rng& rng, std::span<const BodyId> bodies);

}  // namespace actionnet::kit
