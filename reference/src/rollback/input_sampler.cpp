#include "actionnet/rollback/input_sampler.hpp"

#include <algorithm>

namespace actionnet {
namespace {

// Two taps. Beyond that, a player would see old presses act long after the keys were still.
constexpr uint8_t most_pending = 4;

}  // namespace

InputSampler::InputSampler(const Schema& schema)
    : button_count_(static_cast<uint8_t>(std::min(schema.buttons.size(), limits::buttons))) {
  for (size_t i = 0; i < std::min(schema.axes.size(), limits::axes); ++i) {
    steps_[i] = schema.axes[i].steps;
  }
}

void InputSampler::set_button(Button button, bool down) {
  if (raw(button) >= button_count_ || down == ((held_.buttons & bit_of(button)) != 0)) return;
  held_.buttons ^= bit_of(button);
  uint8_t& pending = pending_[raw(button)];
  pending = static_cast<uint8_t>(pending == most_pending ? pending - 1 : pending + 1);
}

void InputSampler::set_axis(Axis axis, int32_t value, int32_t full_scale) {
  if (raw(axis) >= limits::axes || full_scale <= 0) return;
  const int32_t steps = steps_[raw(axis)];
  held_.axes[raw(axis)] =
      static_cast<int16_t>(clamp_to(div_nearest(int64_t{value} * steps, full_scale), steps));
}

void InputSampler::set(const Input& input) {
  for (uint8_t i = 0; i < button_count_; ++i) {
    set_button(Button{i}, (input.buttons & bit_of(Button{i})) != 0);
  }
  for (uint8_t i = 0; i < limits::axes; ++i) set_axis(Axis{i}, input.axes[i], steps_[i]);
}

Input InputSampler::sample() {
  for (uint8_t i = 0; i < button_count_; ++i) {
    if (pending_[i] == 0) continue;
    reported_ ^= bit_of(Button{i});
    --pending_[i];
  }
  return {reported_, held_.axes};
}

}  // namespace actionnet
