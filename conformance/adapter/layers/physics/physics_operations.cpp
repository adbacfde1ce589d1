#include "adapter/layers/physics/physics_operations.hpp"

#include "actionnet/internal/base/merged.hpp"
#include "actionnet/internal/physics/checks.hpp"
#include "actionnet/internal/physics/stages.hpp"
#include "actionnet/physics/collision_manager.hpp"
#include "actionnet/physics/forces.hpp"
#include "actionnet/world/state.hpp"
#include "adapter/adapter.hpp"
#include "adapter/layers/shapes/shapes_operations.hpp"
#include "adapter/operation_table.hpp"

namespace actionnet::kit {
namespace {

using stages::Actor;
using stages::Contact;
using stages::Scene;

Json show_velocities(const Actor& actor) {
  return {{"id", raw(actor.body->id)}, {"mean", to_json(actor.mean)}, {"end", to_json(actor.end)}};
}

Json show_plan(const Actor& actor) {
  Json shown = show_velocities(actor);
  shown["path"] = to_json(actor.moving.path);
  return shown;
}

Json show_path(const Actor& actor) {
  return {{"id", raw(actor.body->id)}, {"path", to_json(actor.moving.path)}};
}
Json show_brake(const Actor& actor) {
  return {{"id", raw(actor.body->id)}, {"brake", actor.brake}};
}
Json show_now(const Actor& actor) {
  return {{"id", raw(actor.body->id)}, {"now", to_json(actor.now)}};
}

Json show_flight(const Actor& actor) {
  return {{"id", raw(actor.body->id)},
          {"start", to_json(actor.start)},
          {"gain", to_json(actor.gain)},
          {"path", to_json(actor.moving.path)},
          {"bounds", to_json(actor.bounds)}};
}

Json show_contact(const Contact& contact) {
  return {{"pair", to_json(contact.pair.ids)},
          {"time", raw(contact.time)},
          {"manifold", to_json(contact.manifold)}};
}

Json show_rows(const Contact& contact) {
  return {{"pair", to_json(contact.pair.ids)},
          {"colour", contact.colour},
          {"rows", to_json(contact.constraint)}};
}

Json for_each_point(const Contact& contact, const PerPoint& values) {
  return std::vector<int32_t>(values.begin(), values.begin() + contact.manifold.points.size());
}

Json show_impulses(const Contact& contact) {
  Json shown{{"pair", to_json(contact.pair.ids)},
             {"impulses", for_each_point(contact, contact.impulses)},
             {"friction", contact.friction}};
  if (contact.rolling != 0) shown["rolling"] = contact.rolling;
  return shown;
}

// With the active joints' impulses, if there are any.
Json with_joints(Json shown, const Scene& scene) {
  for (const stages::ActiveJoint& joint : scene.joints) {
    shown["joints"].push_back({{"joint", raw(joint.joint().id)},
                               {"broken", joint.broken},
                               {"impulses", to_json(joint.solver.impulses)}});
  }
  return shown;
}

std::vector<CachedJoint> all_cached_joints(const World& world) {
  std::vector<CachedJoint> all;
  Merged<CachedJoint> merged(world.joint_cache, world.sleeping_joint_cache.all());
  while (const CachedJoint* cached = merged.pop()) all.push_back(*cached);
  return all;
}

Json show_solver_gaps(const Contact& contact) {
  return {{"pair", to_json(contact.pair.ids)},
          {"room", for_each_point(contact, contact.solver_gap)},
          {"excess", for_each_point(contact, contact.excess)}};
}

Json show_both(Scene& scene, auto of_body, auto of_contact) {
  return {{"bodies", list_of(scene.movers(), of_body)},
          {"contacts", list_of(scene.contacts, of_contact)}};
}

Json run_into_substeps(std::string_view op, Scene& scene) {
  // These show the solver's working values, which it has only for the movers that it involves.
  for (stages::Actor& actor : scene.movers()) stages::involve(actor, scene);
  stages::prepare_substeps(scene);
  if (op == "physics.room") return show_both(scene, show_brake, show_solver_gaps);
  stages::begin_substep(0, scene);
  return with_joints(show_both(scene, show_now, show_impulses), scene);
}

Json show_motion(const Body& body) {
  return {{"id", raw(body.id)},
          {"position", to_json(body.position)},
          {"angle", raw(body.angle)},
          {"velocity", to_json(body.velocity)},
          {"spin", body.spin},
          {"acceleration", to_json(body.acceleration)},
          {"rim_acceleration", body.rim_acceleration}};
}

Json show_mover(const Body& body) {
  Json shown = show_motion(body);
  shown["asleep"] = body.asleep;
  shown["idle"] = body.idle;
  return shown;
}

Json run_tick(World& world) {
  CollisionManager manager;
  const std::span<const Event> events = manager.step(world);
  Json shown{{"bodies", list_of(all_movers(world), show_mover)},
             {"contacts", to_json(all_contacts(world))},
             {"overlaps", to_json(world.overlaps)},
             {"events", to_json(std::vector(events.begin(), events.end()))}};
  if (!world.joints.all().empty()) shown["joint_cache"] = to_json(all_cached_joints(world));
  if (!world.characters.empty()) shown["characters"] = to_json(world.characters);
  return shown;
}

// Only the plain code path can stop between stages.
Json run_until(std::string_view op, World& world) {
  if (op == "physics.tick") return run_tick(world);
  Scene scene;
  stages::fly(world, scene);
  if (op == "physics.flight") return list_of(scene.movers(), show_flight);
  stages::find_pairs(scene);
  if (op == "physics.pairs") {
    return list_of(scene.pairs, [](const auto& pair) { return to_json(pair.ids); });
  }
  stages::find_contacts(world, scene);
  if (op == "physics.contacts") return list_of(scene.contacts, show_contact);
  if (op == "physics.rows") return list_of(scene.contacts, show_rows);
  if (op == "physics.cache") return list_of(scene.contacts, show_impulses);
  stages::bounce(scene);
  if (op == "physics.bounce") return list_of(scene.movers(), show_velocities);
  if (op == "physics.room" || op == "physics.soft_pass") return run_into_substeps(op, scene);
  stages::solve(scene);
  if (op == "physics.solve") {
    return with_joints(show_both(scene, show_velocities, show_impulses), scene);
  }
  stages::plan_paths(scene);
  if (op == "physics.paths") return list_of(scene.movers(), show_plan);
  stages::guard(scene);
  return list_of(scene.movers(), show_path);
}

Moving moving_of(const Figure& figure) {
  Moving moving = at_rest(figure.shape, figure.position, figure.angle);
  moving.path = figure.path;
  return moving;
}

// Two figures that a tick could bring together: both legal, one small enough to move, and near.
Refusal check_figures(const Figure& a, const Figure& b) {
  RangeCheck check;
  for (const Figure* figure : {&a, &b}) {
    const bool moves = figure == &b || figure->path != Path{};
    const Body body{.type = moves ? BodyType::dynamic : BodyType::fixed,
                    .shape = figure->shape,
                    .position = figure->position,
                    .angle = figure->angle};
    if (Refusal refusal = check_body(body, first_solver_revision).refusal()) return refusal;
    check.within("move", figure->path.move, 1 << 21);
    check.within("turn", figure->path.turn,
                 (1 << 21) * angle_per_radian / outer_radius(figure->shape));
  }
  const Vec2 centre = cropped(place(a.shape, a.position, a.angle), b.position).centre;
  check.within("the distance between them", widen(b.position) - widen(centre), 1 << 24);
  return check.refusal();
}

Answer manifold_of(const Figure& a, const Figure& b) {
  if (const Refusal refusal = check_figures(a, b)) return answer_of(*refusal);
  return {to_json(collide(moving_of(a).start, moving_of(b).start))};
}

Answer sweep_of(const Figure& a, const Figure& b, int32_t target_depth, int32_t min_advance,
                int32_t limit) {
  if (const Refusal refusal = check_figures(a, b)) return answer_of(*refusal);
  if (target_depth < 0 || min_advance < 1 || limit < 0) {
    return bad_request("aim and limit start from 0, and stride from 1");
  }
  return {to_json(sweep(moving_of(a), moving_of(b), {target_depth, min_advance, limit}))};
}

Answer describe_body(const Body& body) {
  if (const Refusal refusal = check_body(body, first_solver_revision).refusal()) {
    return answer_of(*refusal);
  }
  const int32_t radius = outer_radius(body.shape);
  return {{{"outer_radius", radius},
           {"inner_radius", inner_radius(body.shape)},
           {"turn_factor", turn_factor(body)},
           {"rim", rim_speed(body.spin, radius)}}};
}

template <Refusal (*Apply)(Body&, const Load&, const World&)>
Answer push_body(Body body, const Load& load) {
  if (const Refusal refusal = check_body(body, first_solver_revision).refusal()) {
    return answer_of(*refusal);
  }
  if (const Refusal refusal = Apply(body, load, {})) return answer_of(*refusal);
  return {show_motion(body)};
}

Answer point_query(const PlainWorld& given, Vec2 point, QueryFilter filter) {
  return with_world(given, first_solver_revision, [&](World& world) {
    return answer_from(CollisionManager().bodies_at(world, point, filter));
  });
}

Answer overlap_query(const PlainWorld& given, const Figure& probe, QueryFilter filter) {
  return with_world(given, first_solver_revision, [&](World& world) {
    return answer_from(CollisionManager().bodies_overlapping(world, probe.shape, probe.position,
                                                             probe.angle, filter));
  });
}

Answer ray_query(const PlainWorld& given, Vec2 from, Vec2 to, QueryFilter filter) {
  return with_world(given, first_solver_revision, [&](World& world) {
    return answer_from(CollisionManager().cast_ray(world, from, to, filter));
  });
}

}  // namespace

World world_from(const PlainWorld& given) {
  World world{given.settings, given.phase, BodyId{UINT32_MAX}};
  for (const Body& body : given.bodies) {
    (is_static(body) ? world.statics.edit()
     : body.asleep   ? world.sleepers.edit()
                     : world.awake)
        .push_back(body);
  }
  for (const CachedContact& contact : given.contacts) {
    const bool sleeps = find_in(world.sleepers.all(), contact.pair.b) != nullptr;
    (sleeps ? world.sleeping_contacts.edit() : world.contacts).push_back(contact);
  }
  world.overlaps = given.overlaps;
  for (const auto& [number, kept, colliders] : given.geometries) {
    const Result<std::shared_ptr<const Compound>> compound = make_compound(colliders);
    if (compound) world.geometries.edit().push_back({number, kept, *compound});
  }
  if (!given.joints.empty()) world.joints.edit() = given.joints;
  for (const CachedJoint& cached : given.joint_cache) {
    const bool sleeps = find_in(world.sleepers.all(), cached.key.b) != nullptr;
    (sleeps ? world.sleeping_joint_cache.edit() : world.joint_cache).push_back(cached);
  }
  world.characters = given.characters;
  return world;
}

PlainWorld plain(const World& world) {
  PlainWorld shown{world.settings, world.phase, all_bodies(world), all_contacts(world),
                   world.overlaps};
  for (const Geometry& geometry : world.geometries.all()) {
    shown.geometries.push_back({geometry.number, geometry.kept, geometry.compound->colliders});
  }
  shown.joints.assign(world.joints.all().begin(), world.joints.all().end());
  shown.joint_cache = all_cached_joints(world);
  shown.characters = world.characters;
  return shown;
}

Answer with_world(const PlainWorld& given, uint8_t revision,
                  const std::function<Answer(World&)>& use) {
  State state{.world = world_from(given)};
  if (const Refusal refusal = check_state(state, {revision})) return answer_of(*refusal);
  return use(state.world);
}

void add_stage_operations(Operations& operations, uint8_t revision) {
  for (const StageOperation& stage : stage_operations) {
    operations[operation_for(revision, stage.op)] =
        taking<PlainWorld>([op = stage.op, revision](const PlainWorld& given) {
          return with_world(given, revision,
                            [op](World& world) { return Answer{run_until(op, world)}; });
        });
  }
}

namespace {

void add_physics_operations(Operations& operations) {
  operations["physics.body"] = taking<Body>(describe_body);
  operations["physics.impulse"] = taking<Body, Load>(push_body<apply_impulse>);
  operations["physics.force"] = taking<Body, Load>(push_body<apply_force>);
  operations["physics.manifold"] = taking<Figure, Figure>(manifold_of);
  operations["physics.sweep"] = taking<Figure, Figure, int32_t, int32_t, int32_t>(sweep_of);
  operations["physics.point_query"] = taking<PlainWorld, Vec2, QueryFilter>(point_query);
  operations["physics.overlap_query"] = taking<PlainWorld, Figure, QueryFilter>(overlap_query);
  operations["physics.ray_query"] = taking<PlainWorld, Vec2, Vec2, QueryFilter>(ray_query);
  add_stage_operations(operations, first_solver_revision);
}

}  // namespace

Layer physics_layer() {
  const auto add = [](OperationTable& table) { add_physics_operations(table.operations); };
  return {.name = "physics", .order = 20, .core = true, .add_operations = add};
}

}  // namespace actionnet::kit
