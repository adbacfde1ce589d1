#pragma once

namespace actionnet::godot {

/// The class `Physics`: units, and arithmetic in 64 bits.
void describe_physics();

}  // namespace actionnet::godot
