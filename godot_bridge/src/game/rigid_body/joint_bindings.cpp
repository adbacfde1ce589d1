#include "game/rigid_body/body_bindings.hpp"
#include "game/script_call.hpp"

namespace actionnet::godot {
namespace {

// The axis is given in the world's axes, as the anchor is.
Result<Joint> joint_with(JointKind kind, const Body& a, const Body& b, Vec2 anchor,
                         const Dictionary& fields) {
  Joint joint = joint_at(kind, a, b, anchor);
  joint.axis = kind == JointKind::wheel ? y_axis : x_axis;
  if (Refusal refusal = read_fields("fields", fields, joint)) return *refusal;
  joint.axis = joint_at(kind, a, b, anchor, raw(joint.axis)).axis;
  return joint;
}

Result<Joint> rod_with(const Body& a, const Body& b, Vec2 on_a, Vec2 on_b,
                       const Dictionary& fields) {
  Joint joint = distance_joint(a, b, on_a, on_b);
  if (Refusal refusal = read_fields("fields", fields, joint)) return *refusal;
  return joint;
}

// One that is gone keeps its id, so that the joint is refused.
Body body_or_absent(ControlsHandle& self, BodyId id) {
  return self.game().body(id).value_or(Body{.id = id});
}

Result<JointId> give_joint(ControlsHandle& self, const Result<Joint>& joint) {
  if (!joint) return joint.error();
  const JointId id{raw(self.state().world.next_id)};
  return give(self, AddJoint{*joint}) ? id : JointId::none;
}

Result<bool> set_joint(ControlsHandle& self, JointId id, const Dictionary& fields) {
  std::optional<Joint> joint = self.game().joint(id);
  if (!joint) return false;
  if (Refusal refusal = read_fields("fields", fields, *joint)) return *refusal;
  joint->id = id;
  return give(self, SetJoint{*joint});
}

// Where a blueprint's own body, or one of its parts, is from the first.
Body member_of(const Blueprint& whole, uint8_t number) {
  Body body{.id = BodyId{number}};
  if (number == 0 || number > whole.parts.size()) return body;
  body.position = whole.parts[number - 1].offset;
  body.angle = whole.parts[number - 1].angle;
  return body;
}

Result<size_t> declare_joint(Blueprint& whole, const Result<Joint>& joint) {
  if (!joint) return joint.error();
  whole.joints.push_back(*joint);
  return whole.joints.size() - 1;
}

}  // namespace

void describe_joint_view(Class<View>& view) {
  view.method(
          "joints_of(body)", "The ids of its joints, in order.",
          +[](View& self, BodyId id) {
            Numbers ids;
            for (const Joint& joint : self.game().joints_of(id)) ids.push_back(raw(joint.id));
            return ids;
          })
      .method(
          "joint(joint)",
          "Every field of it, by the specification's names. Its [code]id[/code] is 0 if it does "
          "not exist.",
          +[](View& self, JointId id) { return self.game().joint(id).value_or(Joint{}); })
      .method(
          "read_joint(joint)",
          "Its force, torque, translation, angle, anchor_a and anchor_b; all 0 if it does not "
          "exist.",
          +[](View& self, JointId id) {
            const Result<JointReading> reading = read_joint(self.state().world, id);
            return reading ? *reading : JointReading{};
          });
}

void describe_joint_commands(Class<ControlsHandle, View>& controls) {
  controls
      .method(
          "add_joint(kind, a, b, anchor, fields)",
          "The new joint's id, or 0. The anchor and any axis are in the world. The fields are any "
          "of [method ActionNetView.joint].",
          +[](ControlsHandle& self, JointKind kind, BodyId a, BodyId b, Vec2 anchor,
              const Dictionary& fields) {
            return give_joint(self, joint_with(kind, body_or_absent(self, a),
                                               body_or_absent(self, b), anchor, fields));
          },
          Dictionary())
      .method(
          "add_distance_joint(a, b, on_a, on_b, fields)",
          "The same for a rod, a rope or a spring between two points in the world.",
          +[](ControlsHandle& self, BodyId a, BodyId b, Vec2 on_a, Vec2 on_b,
              const Dictionary& fields) {
            return give_joint(self, rod_with(body_or_absent(self, a), body_or_absent(self, b), on_a,
                                             on_b, fields));
          },
          Dictionary())
      .method("set_joint(joint, fields)",
              "Changes those of the fields of [method ActionNetView.joint] that are given.",
              &set_joint)
      .method(
          "set_motor_speed(joint, speed)",
          "A length a second, or see [method Physics.joint_degrees].",
          +[](ControlsHandle& self, JointId id, int32_t speed) {
            return give(self, SetMotorSpeed{id, speed});
          })
      .method(
          "remove_joint(joint)", "Despawning either body does the same.",
          +[](ControlsHandle& self, JointId id) { return give(self, RemoveJoint{id}); })
      .method(
          "explode(centre, radius, impulse, edge_impulse, mask)",
          "Pushes each dynamic body in the radius away, at its nearest point.",
          +[](ControlsHandle& self, Vec2 centre, int32_t radius, int64_t impulse,
              int64_t edge_impulse, uint32_t mask) {
            return give(self, Explode{{centre, radius, impulse, edge_impulse, mask}});
          },
          0, all_layers);
}

void describe_blueprint_joints(Class<Declarations>& schema) {
  schema.enumeration<JointKind>("JOINT_")
      .method(
          "add_blueprint_part(whole, part, offset, angle)",
          "Spawning the whole also spawns a body of the part, that far from its own. Gives the "
          "part's number, from 1.",
          +[](Declarations& self, BlueprintId whole, BlueprintId part, Vec2 offset, Angle angle) {
            self.blueprint(whole).parts.push_back({part, offset, angle});
            return self.blueprint(whole).parts.size();
          },
          0)
      .method(
          "add_blueprint_joint(whole, kind, a, b, anchor, fields)",
          "Joins two of its parts, or with 0 its own body. The anchor is from that body. Gives the "
          "joint's index.",
          +[](Declarations& self, BlueprintId id, JointKind kind, uint8_t a, uint8_t b, Vec2 anchor,
              const Dictionary& fields) {
            Blueprint& whole = self.blueprint(id);
            return declare_joint(
                whole, joint_with(kind, member_of(whole, a), member_of(whole, b), anchor, fields));
          },
          Dictionary())
      .method(
          "add_blueprint_distance_joint(whole, a, b, on_a, on_b, fields)",
          "The same for a rod, a rope or a spring.",
          +[](Declarations& self, BlueprintId id, uint8_t a, uint8_t b, Vec2 on_a, Vec2 on_b,
              const Dictionary& fields) {
            Blueprint& whole = self.blueprint(id);
            return declare_joint(
                whole, rod_with(member_of(whole, a), member_of(whole, b), on_a, on_b, fields));
          },
          Dictionary());
}

}  // namespace actionnet::godot
