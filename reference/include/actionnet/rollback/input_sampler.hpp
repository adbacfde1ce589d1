#pragma once

#include <array>
#include <cstdint>

#include "actionnet/world/input.hpp"

namespace actionnet {

/// [rollback.sampler] Takes keys and sticks whenever they change, and gives one input a tick. A tap
/// between two ticks is exactly one press.
class InputSampler {
 public:
  explicit InputSampler(const Schema& schema);

  // A button or an axis that the game does not declare is ignored.
  void set_button(Button button, bool down);
  /// `value` is in the device's own units, and `full_scale`, which is positive, is its end stop.
  void set_axis(Axis axis, int32_t value, int32_t full_scale);
  /// Every button and axis at once, as a bot gives them.
  void set(const Input& input);

  /// The next tick's input. Call it once a tick, unless a Predictor does.
  Input sample();

 private:
  uint8_t button_count_;
  std::array<int16_t, limits::axes> steps_{};
  Input held_;
  uint32_t reported_ = 0;
  std::array<uint8_t, limits::buttons> pending_{};
};

}  // namespace actionnet
