#pragma once

// The methods with which scripts read and change rigid bodies. Another solver's go in a folder
// beside this one.

#include "game/controls.hpp"
#include "game/declarations.hpp"

namespace actionnet::godot {

void describe_body_view(Class<View>& view);
void describe_body_poses(Class<PictureView, View>& picture);
void describe_body_commands(Class<ControlsHandle, View>& controls);

void describe_collider_view(Class<View>& view);
void describe_collider_commands(Class<ControlsHandle, View>& controls);
void describe_blueprint_colliders(Class<Declarations>& schema);

void describe_joint_view(Class<View>& view);
void describe_joint_commands(Class<ControlsHandle, View>& controls);
void describe_blueprint_joints(Class<Declarations>& schema);

void describe_character_view(Class<View>& view);
void describe_character_commands(Class<ControlsHandle, View>& controls);
void describe_blueprint_characters(Class<Declarations>& schema);

}  // namespace actionnet::godot
