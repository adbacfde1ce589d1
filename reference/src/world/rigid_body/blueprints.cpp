// [shapes.blueprints]

#include "blueprints.hpp"

#include <algorithm>

#include "actionnet/internal/physics/checks.hpp"
#include "actionnet/internal/physics/shapes/compound.hpp"
#include "world/declarations.hpp"

namespace actionnet {
namespace {

bool has_members(const Blueprint& blueprint) {
  return !blueprint.parts.empty() || !blueprint.joints.empty();
}

// The one body, with its colliders and its character's settings.
Result<BodyId> add_member(World& world, const Blueprint& blueprint, Body body) {
  if (blueprint.character) {
    body.lock_rotation = true;
    body.spin = body.rim_acceleration = 0;
  }
  const bool has_colliders = !blueprint.colliders.empty();
  Result<BodyId> id =
      has_colliders ? add_body(world, body, blueprint.colliders) : add_body(world, body);
  if (!id) return id;
  // So that a bullet's geometry is not added and removed with each shot.
  if (has_colliders) static_cast<void>(*add_geometry(world, blueprint.colliders, true));
  if (Refusal refusal =
          blueprint.character ? set_character(world, *id, *blueprint.character) : Refusal{}) {
    return *refusal;
  }
  return id;
}

Refusal add_members(World& world, const Schema& schema, const Blueprint& blueprint,
                    const Body& first) {
  const uint32_t first_id = raw(world.next_id);
  if (const Result<BodyId> id = add_member(world, blueprint, first); !id) return id.error();
  for (const BlueprintPart& part : blueprint.parts) {
    const Blueprint& declared = *find_blueprint(schema, part.blueprint);
    Body body = declared.body;
    body.blueprint = part.blueprint;
    body.owner = first.owner;
    body.position = first.position + rotate(part.offset, rotation(first.angle));
    body.angle = turned(first.angle, raw(part.angle));
    body.velocity = is_static(body) ? Vec2{} : limit_speed(first.velocity, body.max_speed);
    if (const Result<BodyId> id = add_member(world, declared, body); !id) return id.error();
  }
  for (Joint joint : blueprint.joints) {
    joint.a = BodyId{first_id + raw(joint.a)};
    joint.b = BodyId{first_id + raw(joint.b)};
    if (const Result<JointId> id = add_joint(world, joint); !id) return id.error();
  }
  return std::nullopt;
}

Refusal check_members(const Schema& schema, const Blueprint& blueprint) {
  RangeCheck check;
  check.between("the number of parts", std::ssize(blueprint.parts), 0, limits::blueprint_parts);
  check.between("the number of joints", std::ssize(blueprint.joints), 0, limits::blueprint_joints);
  for (const BlueprintPart& part : blueprint.parts) {
    const Blueprint* declared = find_blueprint(schema, part.blueprint);
    if (declared == nullptr) return undeclared("blueprint", raw(part.blueprint));
    if (has_members(*declared)) return illegal("a part cannot have parts or joints of its own");
    check.within("a part's offset", part.offset, limits::outline_position);
  }
  for (const Joint& joint : blueprint.joints) {
    check.between("a joint's body a", raw(joint.a), 0, std::ssize(blueprint.parts));
    check.between("a joint's body b", raw(joint.b), 0, std::ssize(blueprint.parts));
  }
  return check.refusal();
}

}  // namespace

bool is_extended(const Blueprint& blueprint) {
  return !blueprint.colliders.empty() || blueprint.character || has_members(blueprint);
}

uint8_t least_revision_for(const Schema& schema) {
  const auto needs_second = [](const Blueprint& blueprint) {
    return is_extended(blueprint) ||
           first_revision_with(blueprint.body.shape.kind) == second_solver_revision;
  };
  return std::any_of(schema.blueprints.begin(), schema.blueprints.end(), needs_second)
             ? second_solver_revision
             : first_solver_revision;
}

// The surest check is to spawn it.
Refusal check_blueprint(const Schema& schema, const Blueprint& blueprint) {
  if (Refusal refusal = check_members(schema, blueprint)) return refusal;
  World world{{.solver = second_solver_revision}};
  return add_members(world, schema, blueprint, blueprint.body);
}

Result<BodyId> add_blueprint_body(World& world, const Schema& schema, const Blueprint& blueprint,
                                  const Body& body) {
  if (!is_extended(blueprint)) return add_body(world, body);
  if (Refusal refusal = check_revision(world, "this blueprint")) return *refusal;
  if (!has_members(blueprint)) return add_member(world, blueprint, body);
  const BodyId id = world.next_id;
  const World before = world;
  const Refusal refusal = add_members(world, schema, blueprint, body);
  if (!refusal) return id;
  world = before;
  return *refusal;
}

}  // namespace actionnet
