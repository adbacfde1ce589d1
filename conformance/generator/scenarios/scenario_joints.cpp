// The [[joint]] tables of a scenario.

#include <fmt/format.h>

#include <set>

#include "actionnet/internal/physics/checks.hpp"
#include "generator/scenarios/scenario_tables.hpp"
#include "generator/scenarios/scenario_units.hpp"

namespace actionnet::kit {
namespace {

using enum JointKind;

double position_units_of(JointKind kind) { return kind == revolute ? spin_per_degree : pixel; }

// A key that the kind has no use for would otherwise do nothing, silently.
void refuse_unused_keys(const TomlTable& table, JointKind kind) {
  const std::string why = fmt::format("a {} joint does not have this", name_of(kind));
  if (kind == distance) {
    refuse_keys(table, {"anchor"}, "a distance joint has anchors = [[x, y], [x, y]]");
  } else {
    refuse_keys(table, {"anchors", "length"}, why);
  }
  if (kind != prismatic && kind != wheel) refuse_keys(table, {"axis"}, why);
  if (table.has("motor_torque") && (kind == revolute || kind == wheel)) {
    table.complain("motor_torque",
                   "in a scenario, write a hinge's or a wheel's torque as motor_force");
  }
  if (kind != motor) refuse_keys(table, {"motor_velocity", "motor_torque"}, why);
  if (kind == distance) refuse_keys(table, {"rest"}, "a distance joint has a length");
  if (kind == weld || kind == motor) refuse_keys(table, {"rest"}, why);
  if (table.has("rest")) table.require("spring_hz", "spring_hz = FREQUENCY");
  if (table.has("limits") && !table.has("spring_hz")) {
    refuse_keys(table, {"length"}, "a rope's length is its upper limit");
  }
  if (kind == weld) refuse_keys(table, {"motor_speed", "motor_force"}, why);
  if (kind == weld || kind == motor) refuse_keys(table, {"limits"}, why);
  if (table.has("damping_ratio")) table.require("spring_hz", "spring_hz = FREQUENCY");
}

Joint place_joint(const TomlTable& table, JointKind kind, const Body& a, const Body& b) {
  if (kind != distance) {
    const Vec2 usual_axis = kind == wheel ? Vec2{0, 1} : Vec2{1, 0};
    const Vec2 axis = table.has("axis") ? to_direction(table.pair("axis")) : usual_axis;
    if (axis == Vec2{}) table.complain("axis", "it needs a direction, such as axis = [1, 0]");
    return joint_at(kind, a, b, table.has("anchor") ? to_units(table.pair("anchor")) : b.position,
                    axis);
  }
  const std::vector<Vector<double>> anchors = table.pairs("anchors");
  if (table.has("anchors") && anchors.size() != 2) {
    table.complain("anchors", "write one point on each body: anchors = [[x, y], [x, y]]");
  }
  Joint joint = anchors.empty() ? distance_joint(a, b, a.position, b.position)
                                : distance_joint(a, b, to_units(anchors[0]), to_units(anchors[1]));
  if (joint.rest == 0 && !anchors.empty() && !table.has("limits") && !table.has("spring_hz")) {
    table.complain("anchors", "these are points in the world, and a rod needs two different ones");
  }
  if (table.has("length")) joint.rest = to_units(table.number("length"));
  return joint;
}

// What a motor has unless the file says. It can lift everything in the world, but a stalled one
// does not overpower the contacts.
int64_t usual_motor_force(const World& world) {
  constexpr int64_t acceleration = 20'000;  // px/s².
  int64_t mass = 0;
  for (const Body& body : all_movers(world)) mass += is_dynamic(body) ? body.mass : 0;
  return std::min(mass * acceleration, limits::force);
}

// In pixels: the farthest that a point of its dynamic bodies is from their anchors.
int64_t longest_lever(const Joint& joint, const World& world) {
  int64_t longest = 0;
  for (const auto& [id, anchor] : {std::pair{joint.a, joint.anchor_a}, {joint.b, joint.anchor_b}}) {
    const Body& body = *find_body(world, id);
    const MassData mass = mass_data_of(world, body);
    if (is_dynamic(body)) longest = std::max(longest, length(anchor - mass.centre) + mass.radius);
  }
  return std::min<int64_t>(div_ceil(longest, pixel), limits::torque / limits::force);
}

void read_motor(const TomlTable& table, Joint& joint, const World& world) {
  const JointKind kind = joint.kind;
  joint.motor_speed = to_units(table.number("motor_speed"), motor_units_of(kind));
  joint.motor_velocity = to_units(table.pair("motor_velocity"));
  const bool is_on = table.has("motor_speed") || kind == motor;
  const auto strength = [&](std::string_view key, int64_t usual) {
    return table.has(key) ? to_units<int64_t>(table.number(key)) : usual;
  };
  const int64_t force = is_on ? usual_motor_force(world) : 0;
  if (kind != revolute && kind != wheel) joint.motor_force = strength("motor_force", force);
  if (kind != prismatic && kind != distance) {
    joint.motor_torque = strength(table.has("motor_torque") ? "motor_torque" : "motor_force",
                                  force * longest_lever(joint, world));
  }
}

void enforce_joint(const TomlTable& table, const Joint& joint, const Body& a, const Body& b) {
  const RangeCheck check = check_joint_fields(joint, is_static(a), is_static(b));
  if (!check.violation()) return;
  const std::string_view field = check.violation()->field;
  if (field.starts_with("anchor")) {
    table.complain(
        joint.kind == distance ? "anchors" : "anchor",
        "it is more than 1000 px from a body that moves, or 100000 px from a static one");
  }
  if (field == "lower" || field == "upper") {
    enforce(check, table, "limits", position_units_of(joint.kind));
  }
  if (field == "rest" && table.has(field)) {
    enforce(check, table, field, position_units_of(joint.kind));
  }
  if (field == "rest") enforce(check, table, table.has("length") ? "length" : "anchors");
  if (field == "motor_speed") enforce(check, table, field, motor_units_of(joint.kind));
  enforce(check, table, field == "motor_torque" && !table.has(field) ? "motor_force" : field);
}

Joint read_joint_table(const TomlTable& table, const World& world, const Body& a, const Body& b) {
  table.require("kind", R"(kind = "revolute", or distance, prismatic, weld, wheel or motor)");
  const auto kinds = names_of(JointKind{});
  const auto kind = static_cast<JointKind>(index_among(
      {kinds.begin(), kinds.end()}, table.text("kind"), "kind of joint", table, "kind"));
  refuse_unused_keys(table, kind);
  Joint joint = place_joint(table, kind, a, b);
  if (kind != prismatic && kind != wheel) joint.axis = x_axis;
  joint.collide = table.flag("collide");
  joint.limited = table.has("limits");
  const Vec2 range = to_units(table.pair("limits"), position_units_of(kind));
  if (table.has("rest")) joint.rest = to_units(table.number("rest"), position_units_of(kind));
  if (range.x > range.y) table.complain("limits", "write the lower limit first");
  joint.lower = range.x;
  joint.upper = range.y;
  joint.spring_hz = to_units(table.number("spring_hz"));
  joint.damping_ratio = to_units(table.number("damping_ratio"));
  read_motor(table, joint, world);
  joint.break_force = to_units<int64_t>(table.number("break_force"));
  joint.break_torque = to_units<int64_t>(table.number("break_torque"));
  enforce_joint(table, joint, a, b);
  return joint;
}

}  // namespace

double motor_units_of(JointKind kind) {
  return kind == prismatic || kind == distance ? pixel : spin_per_degree;
}

void read_joints(const TomlTable& root, WorldManager& start, Scenario& scenario) {
  const BodyLookup lookup(scenario);
  std::set<std::string> taken;
  for (const TomlTable& table :
       root.tables("joint",
                   {"name", "kind", "bodies", "collide", "anchor", "anchors", "axis", "length",
                    "limits", "rest", "motor_speed", "motor_velocity", "motor_force",
                    "motor_torque", "spring_hz", "damping_ratio", "break_force", "break_torque"})) {
    require_second_revision(table, "kind", scenario);
    table.require("bodies", R"(bodies = ["FIRST", "SECOND"])");
    const std::vector<std::string> names = table.texts("bodies");
    if (names.size() != 2) table.complain("bodies", R"(name two: bodies = ["FIRST", "SECOND"])");
    const auto body_named = [&](const std::string& name) {
      const Body* body = start.find(lookup.find(name, table, "bodies"));
      if (body != nullptr) return *body;
      table.complain("bodies", fmt::format("\"{}\" has a spawn_tick, and a joint's bodies must be "
                                           "there from the start",
                                           name));
    };
    const Body a = body_named(names[0]);
    Joint joint = read_joint_table(table, start.state().world, a, body_named(names[1]));
    const Result<JointId> id = start.add_joint(joint);
    if (!id) table.complain("bodies", id.error().message);
    scenario.setup.emplace_back(AddJoint{joint});
    joint.id = *id;
    const std::string name = table.text("name", fmt::format("joint{}", scenario.joints.size() + 1));
    if (!taken.insert(name).second) table.complain("name", "another joint has this name");
    scenario.joints.push_back({name, joint});
  }
}

}  // namespace actionnet::kit
