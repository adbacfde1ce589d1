#include "actionnet/internal/physics/stages.hpp"
#include "adapter/layers/physics/physics_operations.hpp"
#include "adapter/operation_table.hpp"

namespace actionnet::kit {
namespace {

Json show_side(const JointSide& side) {
  return {{"reach", side.reach}, {"share", side.share}, {"weight", side.weight}};
}

Json show_joint_rows(const stages::ActiveJoint& active) {
  const JointSolver& solver = active.solver;
  const auto carry = [&](size_t i, size_t j) { return raw(solver.rows.rows[i].carry[j]); };
  const auto& [force, torque, break_force, break_torque] = solver.strength;
  return {{"joint", raw(active.joint().id)},
          {"a", show_side(solver.setup.a)},
          {"b", show_side(solver.setup.b)},
          {"turn_radius", solver.setup.turn_radius},
          {"colour", active.colour},
          {"effort", solver.effort},
          {"pull", raw(solver.spring.pull)},
          {"damping", raw(solver.spring.damping)},
          {"strength", {force, torque, break_force, break_torque}},
          {"rows", to_json(solver.rows.rows)},
          {"carry", {carry(0, 1), carry(0, 2), carry(1, 2)}}};
}

Answer rows_of_joints(const PlainWorld& given) {
  return with_world(given, second_solver_revision, [](World& world) {
    stages::Scene scene;
    stages::fly(world, scene);
    stages::find_pairs(scene);
    stages::find_contacts(world, scene);
    return Answer{list_of(scene.joints, show_joint_rows)};
  });
}

// The anchors of a distance joint are two points. For any other kind the second is its axis.
Answer anchor_joint(JointKind kind, const Body& a, const Body& b, Vec2 anchor, Vec2 second) {
  return {to_json(kind == JointKind::distance ? distance_joint(a, b, anchor, second)
                                              : joint_at(kind, a, b, anchor, second))};
}

void add_joints_operations(OperationTable& table) {
  table.operations["joints.anchor"] = taking<JointKind, Body, Body, Vec2, Vec2>(anchor_joint);
  table.operations["joints.rows"] = taking<PlainWorld>(rows_of_joints);
  table.operations["joints.read"] =
      table.handles<OpenWorld>().on<JointId>([](OpenWorld& world, JointId id) {
        return answer_from(read_joint(world.manager.state().world, id));
      });
}

}  // namespace

Layer joints_layer() {
  return {.name = "joints", .order = 150, .add_operations = add_joints_operations};
}

}  // namespace actionnet::kit
