// [physics.flight] The first stage: where each body would go if it met nothing.

#include <bit>
#include <cstdlib>

#include "actionnet/internal/physics/stages.hpp"
#include "stage_trace.hpp"

namespace actionnet::stages {
namespace {

// [physics.gravity]
int32_t this_tick(int64_t per_second, const Scene& scene) {
  return per_second == 0 ? 0 : narrow(portion(per_second, scene.phase, scene.settings.tick_rate));
}

// [physics.gravity]
Motion gain_of(const Body& body, const Motion& start, const Scene& scene) {
  // A legal body is within its limits already.
  if (scene.settings.gravity == Vec2{} && body.acceleration == Vec2{} &&
      body.rim_acceleration == 0) {
    return {};
  }
  const Motion end{limit_speed(start.linear + pull_of(body, scene), body.max_speed),
                   clamp_to(start.rim + this_tick(body.rim_acceleration, scene), limits::speed)};
  return end - start;
}

void launch_all(const World& world, Scene& scene) {
  begin_tick(world, scene);
  if (std::exchange(scene.level_edition, scene.level.edition()) != scene.level.edition()) {
    scene.actors.clear();
    for (const Fixture& fixture : scene.level.fixtures()) {
      scene.actors.push_back({{fixture.body, fixture.still, fixture.bounds}, fixture.pieces});
    }
    scene.first_mover = scene.actors.size();
  }
  scene.mover_count = world.awake.size();
  scene.actors.resize(scene.first_mover);
  // With capacity for every sleeper, so that the guard's additions move none.
  scene.actors.reserve(std::bit_ceil(count_bodies(world) + 4));
  for (const Body& body : world.awake) launch(scene.actors.emplace_back(), body, scene);
}

// [physics.wake]
void wake_neighbours(World& world, Scene& scene) {
  if (world.sleepers.all().empty()) return;
  for (const Actor& actor : scene.movers()) rouse_for(actor, scene);
  if (wake_the_roused(world, scene)) launch_all(world, scene);
}

}  // namespace

Vec2 pull_of(const Body& body, const Scene& scene) {
  const auto pull = [&](int64_t gravity) {
    return div_nearest(gravity * body.gravity_scale, per_mille);
  };
  const Vec2 gravity = scene.settings.gravity;
  return {this_tick(pull(gravity.x) + body.acceleration.x, scene),
          this_tick(pull(gravity.y) + body.acceleration.y, scene)};
}

void launch(Actor& actor, const Body& body, Scene& scene) {
  place_actor(actor, body, scene);
  const Q20 drag = drag_rate(is_dynamic(body) ? body.drag : 0, scene);
  actor.spin =
      dragged(body.spin, drag_rate(is_dynamic(body) ? body.angular_drag : 0, scene), 0, scene);
  actor.start = {
      {dragged(body.velocity.x, drag, 0, scene), dragged(body.velocity.y, drag, 0, scene)},
      rim_speed(actor.spin, actor.moving.radius)};
  if (is_dynamic(body)) actor.gain = gain_of(body, actor.start, scene);
  if (!scene.is_first_revision()) launch_character(actor, *scene.world);  // [character.flight]
  actor.end = actor.start + actor.gain;
  actor.mean = actor.start + half_of(actor.gain);
  actor.moving.path = actor.free_path = path_of(actor, scene);
  actor.bounds = grown(swept_bounds(actor.moving), bounds_margin);
  // [shapes.bounds]
  if (body.shape.kind == ShapeKind::compound) actor.bounds = place_pieces(actor, scene);
}

// [physics.drag]
DragTerms drag_terms(int32_t drag, int32_t tick_rate) {
  // With x = drag × half a tick, 1 - e^-x is close to x / (1 + x/2 + x²/12).
  const int64_t halves = 2 * int64_t{tick_rate};
  const Q20 x = ratio(drag, halves * per_mille);
  const int64_t divisor = q20_one + div_nearest(6 * int64_t{raw(x)} + scale(raw(x), x), 12);
  return {x, divisor, ratio(int64_t{drag} * 1024, div_nearest(divisor * per_mille, 1024))};
}

Q20 drag_rate(int32_t drag, Scene& scene) {
  if (drag == 0) return Q20{};
  if (drag == scene.last_drag.first) return scene.last_drag.second;
  scene.last_drag = {drag, drag_terms(drag, scene.settings.tick_rate).rate};
  return scene.last_drag.second;
}

int32_t dragged(int32_t value, Q20 rate, int half, const Scene& scene) {
  if (rate == Q20{} || value == 0) return value;
  const int64_t halves = 2 * int64_t{scene.settings.tick_rate};
  // Rounding the loss up is what brings a body to exactly zero.
  const int64_t loss_per_second = shift_ceil(std::abs(int64_t{value}) * raw(rate), 20);
  const int32_t loss = narrow(portion(loss_per_second, 2 * scene.phase + half, halves));
  return value < 0 ? value + loss : value - loss;
}

int64_t spin_of(const Actor& actor, int32_t rim) {
  return rim == actor.start.rim ? actor.spin : spin_for(rim, actor.moving.radius);
}

Path path_of(const Actor& actor, const Scene& scene) {
  const int32_t rate = scene.settings.tick_rate;
  return {{narrow(portion(actor.mean.linear.x, scene.phase, rate)),
           narrow(portion(actor.mean.linear.y, scene.phase, rate))},
          div_nearest(spin_of(actor, actor.mean.rim) * angle_per_radian,
                      int64_t{rate} * radian_per_second)};
}

void begin_tick(const World& world, Scene& scene) {
  if (scene.settings.tick_rate != world.settings.tick_rate) scene.last_drag = {};
  scene.world = &world;
  scene.settings = world.settings;
  scene.phase = world.phase;
  scene.level.update(world);
  scene.visited.clear();
  scene.piece_sets.clear();
}

void fly(World& world, Scene& scene) {
  // Waking launches a body more than once, so the stage is traced when it is over.
  ACTIONNET_TRACE(mute(); scene.woken.clear());
  launch_all(world, scene);
  wake_neighbours(world, scene);  // [physics.wake]
  ACTIONNET_TRACE(note_flight(world, scene));
}

}  // namespace actionnet::stages
