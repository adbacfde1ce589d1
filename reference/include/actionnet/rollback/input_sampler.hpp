#pragma once

#include <array>
#include <cstdint>

#include "actionnet/world/input.hpp"

namespace actionnet {

/// [rollback.sampler] Collects changes of buttons and axes at any time, and produces one input per
/// tick. A tap between two ticks becomes exactly one press.
class InputSampler {
 public:
  explicit InputSampler(const Schema& schema);

  // A button or an axis that the game does not declare is ignored.
  void set_button(Button button, bool down);
  /// `value` is in the device's own units. `full_scale` is the value at full deflection, and must
  /// be positive.
  void set_axis(Axis axis, int32_t value, int32_t full_scale);
  /// Sets every button and axis at once, for example from a bot.
  void set(const Input& input);

  /// Returns the next tick's input. Call it once per tick, unless a Predictor calls it for you.
  Input sample();

 private:
  uint8_t button_count_;
  std::array<int16_t, limits::axes> steps_{};
  Input held_;
  uint32_t reported_ = 0;
  std::array<uint8_t, limits::buttons> pending_{};
};

}  // namespace actionnet
