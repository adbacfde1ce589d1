// Sleepers take no part in a tick unless something comes near them.

#include <algorithm>
#include <cstdlib>

#include "actionnet/internal/physics/stages.hpp"
#include "stage_trace.hpp"

namespace actionnet::stages {

void rouse_near(const Body& mover, const Bounds& bounds, Scene& scene) {
  scene.level.sleepers().each_overlapping(bounds, [&](uint32_t place) {
    if (can_meet(mover, scene.level.sleepers().bodies()[place])) scene.roused.add(place);
  });
}

// [shapes.wake]
void rouse_for(const Actor& mover, Scene& scene) {
  if (scene.is_first_revision()) return rouse_near(*mover.body, mover.bounds, scene);
  const std::span<const Body> sleepers = scene.level.sleepers().bodies();
  scene.level.sleepers().each_overlapping(mover.bounds, [&](uint32_t place) {
    if (scene.roused.has(place)) return;
    each_proxy_pair(mover, resting_actor(sleepers[place], scene),
                    [&](const Proxy& x, const Proxy& y) {
                      if (can_meet(*x.body, *y.body)) scene.roused.add(place);
                    });
  });

  // [joints.wake]
  scene.level.joints().each_of(mover.body->id, [&](uint32_t /*joint*/, BodyId other) {
    if (const Body* sleeper = find_in(sleepers, other)) {
      scene.roused.add(static_cast<uint32_t>(sleeper - sleepers.data()));
    }
  });
}

bool wake_the_roused(World& world, Scene& scene) {
  scene.woken.clear();
  for (size_t i = 0; i < scene.roused.size(); ++i) {
    const Body& sleeper = scene.level.sleepers().bodies()[scene.roused[i]];
    Actor actor;
    launch(actor, sleeper, scene);
    rouse_for(actor, scene);
    scene.woken.push_back(sleeper.id);
  }
  scene.roused.clear();
  std::sort(scene.woken.begin(), scene.woken.end());
  wake(world, scene.woken);
  return !scene.woken.empty();
}

bool is_still(const Actor& actor, const Settings& settings) {
  if (actor.driven) return false;  // [joints.active]
  const int32_t limit = still_limit(actor, settings);
  const Vec2 move = actor.moving.path.move;
  const int32_t moved = std::max(std::abs(move.x), std::abs(move.y));
  // [shapes.still] Under a heavy load the relax pass leaves a speed at which nothing ever moves.
  const bool is_loaded = settings.solver != first_solver_revision && actor.pushed;

  return is_slower(is_loaded ? actor.mean : actor.end, limit) && moved * settings.tick_rate < limit;
}

// [physics.doze]
void doze(World& world, Scene& scene) {
  ACTIONNET_TRACE(note_stillness(scene));
  const auto is_sleepy = [&](const Body& body) {
    return body.idle >= ticks_to_sleep(world.settings);
  };
  if (std::none_of(world.awake.begin(), world.awake.end(), is_sleepy)) return;
  const size_t count = world.awake.size();
  scene.groups.reset(count);
  for (const ActorPair& pair : scene.pairs) {
    // A static body's place wraps round, and a sleeper's is past the end.
    const auto a = static_cast<uint32_t>(pair.a - scene.first_mover);
    const auto b = static_cast<uint32_t>(pair.b - scene.first_mover);
    if (a < count && b < count) scene.groups.join(a, b);
  }
  // [joints.wake] The level still has the joints that broke in this tick.
  for (uint32_t a = 0; a < count && !scene.level.joints().joints().empty(); ++a) {
    scene.level.joints().each_of(world.awake[a].id, [&](uint32_t /*joint*/, BodyId other) {
      const Body* b = find_in(world.awake, other);
      if (b != nullptr) scene.groups.join(a, static_cast<uint32_t>(b - world.awake.data()));
    });
  }

  scene.groups.doze(world);
}

}  // namespace actionnet::stages
