#pragma once

// The methods with which scripts read and change rigid bodies. Another solver's go in a folder
// beside this one.

#include "game/controls.hpp"

namespace actionnet::godot {

void describe_body_view(Class<View>& view);
void describe_body_poses(Class<PictureView, View>& picture);
void describe_body_commands(Class<ControlsHandle, View>& controls);

}  // namespace actionnet::godot
