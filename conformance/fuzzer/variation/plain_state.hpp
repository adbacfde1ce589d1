#pragma once

#include "actionnet/world/state.hpp"
#include "adapter/layers/physics/physics_operations.hpp"

namespace actionnet::kit {

/// A State as records that JSON can hold.
struct PlainState {
  Tick tick{};
  std::array<uint32_t, 4> random{};
  BodyId next_id{};
  PlainWorld world;
  std::vector<Player> players;
  Values values;

  static constexpr auto fields() {
    return field_list(Field{"tick", &PlainState::tick}, Field{"random", &PlainState::random},
                      Field{"next_id", &PlainState::next_id}, Field{"world", &PlainState::world},
                      Field{"players", &PlainState::players}, Field{"values", &PlainState::values});
  }
};

PlainState plain(const State& state);
/// It checks nothing.
State state_from(const PlainState& given);

/// Mends what a change to one field or one list most often breaks: the order of the lists, and the
/// fields that a static or a sleeping body must not have.
void mend(PlainWorld& world);
void mend(PlainState& state);

}  // namespace actionnet::kit
