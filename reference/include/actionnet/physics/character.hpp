#pragma once

// A character is a dynamic body that walks. In each tick it moves at its velocity and slides along
// what it meets. While it is on a floor, its velocity is relative to that floor.

#include <cstdint>

#include "actionnet/physics/body.hpp"

namespace actionnet {

namespace limits {
inline constexpr int32_t step_height = 500 * pixel;  ///< Also applies to `snap_length`.
inline constexpr Angle max_slope = degrees(85);
}  // namespace limits

/// [character.settings]
struct CharacterSettings {
  /// (0, 0) is for a game that is seen from above: there is no floor, and everything is a wall.
  Direction up = -y_axis;
  Angle max_slope = degrees(45);    ///< A steeper surface is a wall.
  int32_t snap_length = 2 * pixel;  ///< It stays on a floor that drops away by no more than this.
  int32_t step_height = 0;          ///< It walks up and down steps that are no higher than this.
  /// The most force with which it pushes a dynamic body, in the unit of a Load.
  int64_t push_force = 5'000 * int64_t{pixel};

  friend bool operator==(const CharacterSettings&, const CharacterSettings&) = default;
  static constexpr auto fields() {
    return field_list(Field{"up", &CharacterSettings::up},
                      Field{"max_slope", &CharacterSettings::max_slope},
                      Field{"snap_length", &CharacterSettings::snap_length},
                      Field{"step_height", &CharacterSettings::step_height},
                      Field{"push_force", &CharacterSettings::push_force});
  }
};

/// [character.record] A surface that a character touches. It converts to false if there is none.
struct Surface {
  BodyId body{};
  uint16_t collider = 0;
  Direction normal;  ///< From the surface to the character.

  explicit operator bool() const { return body != BodyId::none; }

  friend bool operator==(const Surface&, const Surface&) = default;
  static constexpr auto fields() {
    return field_list(Field{"body", &Surface::body}, Field{"collider", &Surface::collider},
                      Field{"normal", &Surface::normal});
  }
};

/// [character.record] The surfaces are those of the last tick. Their bodies may since have been
/// removed.
struct Character {
  BodyId body{};
  Surface floor;
  Surface wall;
  Surface ceiling;
  Vec2 floor_velocity;  ///< Of the floor under it, with the speed of a conveyor.
  CharacterSettings settings;

  friend bool operator==(const Character&, const Character&) = default;
  static constexpr auto fields() {
    return field_list(Field{"body", &Character::body}, Field{"floor", &Character::floor},
                      Field{"wall", &Character::wall}, Field{"ceiling", &Character::ceiling},
                      Field{"floor_velocity", &Character::floor_velocity},
                      Field{"settings", &Character::settings});
  }
};

constexpr BodyId key_of(const Character& character) { return character.body; }

}  // namespace actionnet
