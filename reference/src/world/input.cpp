#include "actionnet/world/input.hpp"

namespace actionnet {

Input clean_input(const Schema& schema, Input input) {
  input.buttons &= static_cast<uint32_t>((uint64_t{1} << schema.buttons.size()) - 1);
  for (size_t i = 0; i < input.axes.size(); ++i) {
    const int32_t steps = i < schema.axes.size() ? schema.axes[i].steps : 0;
    input.axes[i] = static_cast<int16_t>(clamp_to(input.axes[i], steps));
  }
  return input;
}

}  // namespace actionnet
