// The joints' part in each stage of a tick.

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "actionnet/internal/base/sorted.hpp"
#include "actionnet/internal/physics/stages.hpp"

namespace actionnet::stages {
namespace {

// [joints.substeps] Before all the joints' impulses are applied, a body can be much too fast.
constexpr int32_t warm_start_limit = 1 << 29;
// [joints.effort]
constexpr int most_effort = 4;
// [joints.guard] How far a body may go on after one that it is joined to has been stopped.
constexpr int32_t guard_slack = pixel;
// [joints.tow] It keeps a move within its range, and a tow within 50 joints of its cause.
constexpr int32_t longest_tow = 50 * pixel;

// [joints.active] The body is awake or static, since a joint wakes what it joins.
uint32_t actor_of(BodyId id, Scene& scene) {
  const Actor* actor = find_key(scene.movers(), id);
  if (actor == nullptr) actor = find_key(std::span(scene.actors).first(scene.first_mover), id);
  return static_cast<uint32_t>(actor - scene.actors.data());
}

// [joints.active]
void add_joint(const Joint& joint, const World& world, Scene& scene) {
  const uint32_t first = actor_of(joint.a, scene);
  const uint32_t second = actor_of(joint.b, scene);
  Actor& a = scene.actors[first];
  Actor& b = scene.actors[second];
  if (!is_dynamic(*a.body) && !is_dynamic(*b.body)) return;
  const JointSetup setup = set_up_joint(joint, *a.body, a.mass, *b.body, b.mass);
  ActiveJoint& active = scene.joints.emplace_back();
  active.a = first;
  active.b = second;
  active.solver = make_joint_solver(setup, substep_count(scene) * scene.settings.tick_rate);

  // [joints.cache]
  if (const CachedJoint* cached = find_key(world.joint_cache, JointKey{joint.b, joint.id})) {
    recall_impulses(active.solver, cached->impulses);
  }

  // [joints.active]
  const bool is_running = (joint.motor_speed != 0 || joint.motor_velocity != Vec2{}) &&
                          (joint.motor_force > 0 || joint.motor_torque > 0);
  for (Actor* actor : {&a, &b}) {
    if (!is_dynamic(*actor->body)) continue;
    actor->jointed = true;
    actor->driven = actor->driven || is_running;
  }
}

// [joints.substeps] Where the substeps so far have taken a body.
Pose pose_of(const Actor& actor, int32_t substep_rate) {
  const auto& [linear, rim] = actor.travelled;
  const Vec2 moved{narrow(div_nearest(linear.x, substep_rate)),
                   narrow(div_nearest(linear.y, substep_rate))};
  const int64_t turn =
      rim == 0 ? 0 : div_nearest(rim * angle_per_radian, int64_t{actor.mass.radius} * substep_rate);
  return {actor.moving.start.centre + moved, turned(actor.moving.angle, turn)};
}

// [joints.order] Joints of one colour share no dynamic body.
void order_joints(Scene& scene) {
  for (ActiveJoint& joint : scene.joints) {
    Actor& a = scene.actors[joint.a];
    Actor& b = scene.actors[joint.b];
    joint.colour = static_cast<uint32_t>(std::countr_one(a.joint_colours | b.joint_colours));
    if (joint.colour == colour_count) continue;
    for (Actor* actor : {&a, &b}) {
      if (is_dynamic(*actor->body)) actor->joint_colours |= 1U << joint.colour;
    }
  }
  scene.joint_order.resize(scene.joints.size());
  for (uint32_t i = 0; i < scene.joints.size(); ++i) scene.joint_order[i] = i;
  std::sort(scene.joint_order.begin(), scene.joint_order.end(), [&](uint32_t x, uint32_t y) {
    return std::pair{scene.joints[x].colour, x} < std::pair{scene.joints[y].colour, y};
  });
}

// [joints.order] Calls `action(joint, a, b)` for each joint that has not broken.
void each_joint(Scene& scene, auto action) {
  for (const uint32_t index : scene.joint_order) {
    ActiveJoint& joint = scene.joints[index];
    if (!joint.broken) action(joint, scene.actors[joint.a], scene.actors[joint.b]);
  }
}

// [joints.effort] A pass moves a heavy body only by what its light neighbours weigh, so a group of
// very unequal bodies gets more passes. At the end of a long lever, a body is light too.
void choose_efforts(Scene& scene) {
  const auto mover_of = [&](uint32_t actor) {
    return static_cast<uint32_t>(actor - scene.first_mover);
  };
  const auto is_free = [&](uint32_t actor) { return is_dynamic(*scene.actors[actor].body); };
  scene.groups.reset(scene.mover_count);
  for (const ActiveJoint& joint : scene.joints) {
    if (is_free(joint.a) && is_free(joint.b)) {
      scene.groups.join(mover_of(joint.a), mover_of(joint.b));
    }
  }
  scene.mass_ranges.assign(scene.mover_count, {limits::mass, 0});
  for (uint32_t i = 0; i < scene.mover_count; ++i) {
    auto& [least, most] = scene.mass_ranges[scene.groups.root_of(i)];
    least = std::min(least, scene.movers()[i].body->mass);
    most = std::max(most, scene.movers()[i].body->mass);
  }
  for (ActiveJoint& joint : scene.joints) {
    const auto [least, most] =
        scene.mass_ranges[scene.groups.root_of(mover_of(is_free(joint.b) ? joint.b : joint.a))];
    int& effort = joint.solver.effort;
    const auto has_long_lever = [&](uint32_t actor, const JointSide& side) {
      return can_turn(*scene.actors[actor].body) && side.reach >= side.radius << (1 + effort);
    };
    while (effort < most_effort && (most >= int64_t{least} << (3 + 2 * effort) ||
                                    has_long_lever(joint.a, joint.solver.setup.a) ||
                                    has_long_lever(joint.b, joint.solver.setup.b))) {
      ++effort;
    }
    scene.most_joint_effort = std::max(scene.most_joint_effort, effort);
  }
}

// [joints.bounce] A joint that can break takes the blow in the substeps, where it may give way.
bool takes_bounces(const JointSolver& solver) {
  return solver.strength.break_force == 0 && solver.strength.break_torque == 0;
}

// [joints.break] It takes back all that it did in this substep, so the body keeps its momentum.
void break_if_overloaded(ActiveJoint& joint, Actor& a, Actor& b) {
  const JointSolver& solver = joint.solver;
  if (!is_overloaded(solver)) return;
  PerRow totals = totals_of(solver.setup.layout, solver.impulses);
  for (int64_t& total : totals) total = -total;
  apply_rows(solver.setup, solver.rows, totals, a.now, b.now);
  joint.broken = true;
}

// [joints.hold] Brings the locked rows to the joint's goals. False if that changes nothing.
bool hold(ActiveJoint& joint, Motion& a, Motion& b) {
  const JointSolver& solver = joint.solver;
  PerRow needs = row_speeds(solver.rows, a, b);
  for (size_t i = 0; i < needs.size(); ++i) needs[i] = joint.goals[i] - needs[i];
  PerRow changes{};
  eliminate(solver.setup, solver.rows, needs);
  substitute(solver.setup, solver.rows, needs, changes);
  for (size_t i = 0; i < changes.size(); ++i) {
    changes[i] = clamp_to(joint.totals[i] + changes[i], limits::joint_impulse) - joint.totals[i];
    joint.totals[i] += changes[i];
  }
  apply_rows(solver.setup, solver.rows, changes, a, b);
  return changes != PerRow{};
}

// [joints.guard] The time to which `actor` may go on, if a body that it is joined to stops at
// `time`.
Q20 time_beside(const Actor& actor, Q20 time) {
  const int64_t travel = length(actor.moving.path.move) + swing_of(actor.moving);
  if (travel <= guard_slack) return end_of_tick;
  return Q20{std::min(raw(time) + raw(ratio(guard_slack, travel)), q20_one)};
}

}  // namespace

// [joints.parting]
void plan_joint_parting(Scene& scene) {
  each_joint(scene, [](ActiveJoint& joint, const Actor& /*a*/, const Actor& /*b*/) {
    joint.goals = joint.totals = {};
  });
}

// [joints.parting]
void part_joints(Scene& scene) {
  each_joint(scene, [](ActiveJoint& joint, Actor& a, Actor& b) {
    hold(joint, a.correction, b.correction);
  });
}

// [joints.guard] The result is the same in any order.
void share_safe_times(Scene& scene) {
  for (bool changed = !scene.joints.empty(); std::exchange(changed, false);) {
    const auto follow = [&](Actor& actor, const Actor& leader) {
      if (!is_dynamic(*actor.body) || leader.held_at == end_of_tick ||
          leader.moving.path == Path{}) {
        return;
      }
      const Q20 time = time_beside(actor, leader.held_at);
      changed = changed || time < actor.held_at;
      actor.held_at = std::min(actor.held_at, time);
    };
    each_joint(scene, [&](ActiveJoint& /*joint*/, Actor& a, Actor& b) {
      follow(a, b);
      follow(b, a);
    });
  }
}

// [joints.tow] Each joint takes up a little, so a long chain shares the gap between its links.
bool tow_joined(Scene& scene) {
  bool any = false;
  for (bool changed = true; std::exchange(changed, false);) {
    const auto follow = [&](Actor& actor, const Actor& leader) {
      if (!is_dynamic(*actor.body) || actor.carried || actor.tow != Vec2{}) return;
      const int64_t whole = length(leader.tow);
      if (whole <= 2 * guard_slack) return;
      const int64_t part = std::min<int64_t>(whole - guard_slack, longest_tow);
      actor.tow = {narrow(div_trunc(leader.tow.x * part, whole)),
                   narrow(div_trunc(leader.tow.y * part, whole))};
      actor.moving.path.move = actor.moving.path.move + actor.tow;
      any = changed = true;
    };
    each_joint(scene, [&](ActiveJoint& joint, Actor& a, Actor& b) {
      const JointKind kind = joint.joint().kind;
      if (kind != JointKind::revolute && kind != JointKind::weld) return;
      follow(b, a);
      follow(a, b);
    });
  }
  return any;
}

// [joints.active]
void find_joints(const World& world, Scene& scene) {
  scene.most_joint_effort = 0;
  const JointIndex& index = scene.level.joints();
  if (index.joints().empty()) return;
  std::vector<uint32_t>& places = scene.joint_order;
  for (const Body& body : world.awake) {
    index.each_of(body.id, [&](uint32_t place, BodyId /*other*/) { places.push_back(place); });
  }
  std::sort(places.begin(), places.end());
  places.erase(std::unique(places.begin(), places.end()), places.end());
  for (const uint32_t place : places) add_joint(index.joints()[place], world, scene);
  order_joints(scene);    // [joints.order]
  choose_efforts(scene);  // [joints.effort]
}

// [joints.inertia] A joint under tension turns a body toward its line, like a stiff spring that a
// substep is too long for. The added inertia is what an implicit step would give it.
void add_joint_loads(Scene& scene) {
  for (const ActiveJoint& joint : scene.joints) {
    const JointSetup& setup = joint.solver.setup;
    const PerRow totals = totals_of(setup.layout, joint.solver.impulses);
    int64_t tension = 0;
    for (size_t i = 0; i < setup.layout.rows.size(); ++i) {
      if (setup.layout.rows[i] != JointLayout::Row::angle) tension += std::abs(totals[i]);
    }
    for (const auto& [index, side] : {std::pair{joint.a, setup.a}, std::pair{joint.b, setup.b}}) {
      Actor& actor = scene.actors[index];
      if (!can_turn(*actor.body)) continue;
      actor.turn_factor = std::min(actor.turn_factor, most_turn_factor(side));
      const int64_t pull = shift_round(tension * side.share, 28);
      actor.stiffening += div_trunc(pull * length(side.anchor), side.radius);
    }
  }
}

// [joints.substeps]
void update_joint_rows(Scene& scene) {
  each_joint(scene, [](ActiveJoint& joint, const Actor& a, const Actor& b) {
    JointSolver& solver = joint.solver;
    set_turn_factors(solver.setup, a.turn_factor, b.turn_factor);
    solver.rows =
        make_rows(solver.setup, pose_of(a, solver.substep_rate), pose_of(b, solver.substep_rate));
  });
}

// [joints.bounce]
void plan_joint_bounces(Scene& scene) {
  each_joint(scene, [](ActiveJoint& joint, const Actor& a, const Actor& b) {
    joint.goals = row_speeds(joint.solver.rows, a.end, b.end);
    joint.totals = {};
  });
}

// [joints.bounce]
bool bounce_joints(Scene& scene) {
  bool changed = false;
  each_joint(scene, [&](ActiveJoint& joint, Actor& a, Actor& b) {
    const JointSolver& solver = joint.solver;
    if (!takes_bounces(solver) || (!a.bounced && !b.bounced)) return;
    if (!hold(joint, a.end, b.end)) return;
    changed = true;
    joint.time_left = std::max(a.bounce_time_left, b.bounce_time_left);
    for (Actor* actor : {&a, &b}) {
      if (!is_dynamic(*actor->body)) continue;
      actor->bounced = true;
      actor->bounce_time_left = joint.time_left;
    }
  });
  return changed;
}

// [joints.bounce]
void finish_joint_bounces(Scene& scene) {
  each_joint(scene, [](ActiveJoint& joint, Actor& a, Actor& b) {
    if (joint.totals == PerRow{}) return;
    for (int64_t& total : joint.totals) total = scale(total, joint.time_left);
    apply_rows(joint.solver.setup, joint.solver.rows, joint.totals, a.mean, b.mean);
  });
}

// [joints.substeps]
void warm_start_joints(Scene& scene) {
  if (scene.joints.empty()) return;
  each_joint(scene, [](ActiveJoint& joint, Actor& a, Actor& b) {
    JointSolver& solver = joint.solver;
    for (size_t i = 0; i < solver.rows.rows.size(); ++i) {
      solver.start_positions[i] = solver.rows.rows[i].position;
    }
    apply_rows(solver.setup, solver.rows, totals_of(solver.setup.layout, solver.impulses), a.now,
               b.now, warm_start_limit);
  });
  for (Actor* actor : scene.involved) actor->now = clamp_components(actor->now);
}

// [joints.substeps]
void solve_joints(Scene& scene, bool is_soft) {
  for (int pass = 0; pass < 1 << scene.most_joint_effort; ++pass) {
    each_joint(scene, [&](ActiveJoint& joint, Actor& a, Actor& b) {
      if (pass >= 1 << joint.solver.effort) return;
      solve_joint(joint.solver, is_soft, a.now, b.now);
      break_if_overloaded(joint, a, b);  // [joints.break]
    });
  }
}

// [joints.finish]
void record_joints(World& world, Scene& scene) {
  if (scene.joints.empty()) return;
  std::erase_if(world.joint_cache, [&](const CachedJoint& cached) {
    return find_key(scene.joints, cached.key.joint) != nullptr;
  });
  const size_t first_break = scene.events.size();
  for (const ActiveJoint& active : scene.joints) {
    const Joint& joint = active.joint();
    if (active.broken) {
      scene.events.push_back(
          {.kind = EventKind::joint_break, .pair = {joint.a, joint.b}, .joint = joint.id});
    } else if (active.solver.impulses != JointImpulses{}) {
      world.joint_cache.push_back({{joint.b, joint.id}, active.solver.impulses});
    }
  }
  std::sort(world.joint_cache.begin(), world.joint_cache.end(),
            [](const CachedJoint& x, const CachedJoint& y) { return x.key < y.key; });

  // [joints.break]
  if (scene.events.size() == first_break) return;
  auto broken = scene.events.begin() + static_cast<ptrdiff_t>(first_break);
  std::vector<Joint>& joints = world.joints.edit();
  auto kept = joints.begin();
  for (const Joint& joint : joints) {
    if (broken != scene.events.end() && broken->joint == joint.id) {
      ++broken;
    } else {
      *kept++ = joint;
    }
  }
  joints.erase(kept, joints.end());
}

}  // namespace actionnet::stages
