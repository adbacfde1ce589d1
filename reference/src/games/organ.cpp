#include "actionnet/internal/games/organ.hpp"

#include <string>

namespace actionnet {
namespace {

constexpr uint8_t organ_keys = 32;

}  // namespace

Organ::Organ()
    : Game({.name = "organ",
            .version = 1,
            .max_players = 64,
            .settings = {.solver = first_solver_revision, .tick_rate = 50}}) {
  for (int i = 0; i < organ_keys; ++i) add_button("key_" + std::to_string(i));
  for (const int steps : {1, 2, 3, 127, 128, 255, 256, 32767}) {
    add_axis("stop_" + std::to_string(schema().axes.size()), static_cast<int16_t>(steps));
  }
}

void Organ::before_physics(Simulation& sim) const {
  for (const Player& player : sim.players()) {
    for (uint8_t i = 0; i < organ_keys; ++i) {
      if (player.just_pressed(Button{i})) sim.add(tune, player.seat, i + 1);
      if (player.just_released(Button{i})) sim.add(tune, player.seat, -100 * (i + 1));
    }
    for (const int16_t value : player.input.axes) sim.add(volume, value);
  }
}

}  // namespace actionnet
