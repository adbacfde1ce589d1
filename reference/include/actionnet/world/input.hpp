#pragma once

#include <array>
#include <cstdint>

#include "actionnet/world/schema.hpp"

namespace actionnet {

constexpr uint32_t bit_of(Button button) { return uint32_t{1} << raw(button); }

/// [rollback.state] Converts a number, such as a command's argument, to a seat. `Seat::none` if it
/// is out of range.
constexpr Seat seat_numbered(int64_t number) {
  return number >= 1 && number <= limits::players ? static_cast<Seat>(number) : Seat::none;
}

/// [rollback.state] The buttons and axes that one player holds during one tick. To detect presses
/// and releases, see Player.
struct Input {
  uint32_t buttons = 0;  ///< Has `bit_of(button)` set for each button that is down.
  std::array<int16_t, limits::axes> axes{};

  friend bool operator==(const Input&, const Input&) = default;
  static constexpr auto fields() {
    return field_list(Field{"buttons", &Input::buttons}, Field{"axes", &Input::axes});
  }
};

/// [rollback.input] Sanitizes `input`: clears everything that the schema does not declare, and
/// clamps each axis to its range.
Input clean_input(const Schema& schema, Input input);

/// [rollback.state]
struct Player {
  Seat seat{};
  BodyId body{};  ///< This body may have been despawned.
  Input input;
  uint32_t before = 0;  ///< The buttons of the previous tick.

  // [rollback.input]
  bool pressed(Button button) const { return (input.buttons & bit_of(button)) != 0; }
  // [rollback.input]
  bool just_pressed(Button button) const { return (input.buttons & ~before & bit_of(button)) != 0; }
  // [rollback.input]
  bool just_released(Button button) const {
    return (~input.buttons & before & bit_of(button)) != 0;
  }
  int32_t axis(Axis which) const { return input.axes[raw(which)]; }
  /// -1, 0 or 1, from a pair of opposed buttons.
  int32_t axis(Button negative, Button positive) const {
    return int32_t{pressed(positive)} - int32_t{pressed(negative)};
  }

  friend bool operator==(const Player&, const Player&) = default;
  static constexpr auto fields() {
    return field_list(Field{"seat", &Player::seat}, Field{"body", &Player::body},
                      Field{"input", &Player::input}, Field{"before", &Player::before});
  }
};

}  // namespace actionnet
