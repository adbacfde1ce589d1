// [shapes.passing] A body that is on its way through one piece of a one-way surface must pass all
// of it. Otherwise a round foot would catch on the next tile's corner, and the upper collider of a
// body would land on the platform that its lower one had dropped through.

#include <algorithm>

#include "actionnet/internal/physics/shapes/one_way.hpp"
#include "actionnet/internal/physics/stages.hpp"

namespace actionnet::stages {
namespace {

bool is_platform(const Proxy& proxy) { return is_one_way(proxy) && !is_dynamic(*proxy.body); }

Direction top_of(const Proxy& platform, const Convex& convex) {
  const Direction up = -perp(platform.moving.start.facing);
  return convex.normals.empty() ? up : convex.normals[face_toward(convex, up)];
}

// Whether `convex` comes within the margin of the plane of the top of `passed`.
bool is_level_with(const Convex& convex, const Proxy& passed, Vec2 origin) {
  const Convex other = convex_of(passed.moving.start);
  const Direction top = top_of(passed, other);
  const int64_t level = height_of(other, origin, top);
  return height_of(convex, origin, top) >= level - one_way_margin &&
         -height_of(convex, origin, -top) <= level + one_way_margin;
}

// A piece that has just come out beneath counts, since the one above it is not yet deep.
bool is_inside(const Actor& actor, const Proxy& passed) {
  const Direction top = top_of(passed, convex_of(passed.moving.start));
  bool any = false;
  each_proxy(actor, [&](const Proxy& own) {
    if (own.body->sensor) return;
    const Manifold manifold = collide(passed.moving.start, own.moving.start);
    const bool is_beneath = project(raw(manifold.normal), top) < -q20_one / 2;
    any = any || manifold.separation < (is_beneath ? one_way_margin + 1 : -one_way_margin);
  });
  return any;
}

}  // namespace

bool is_passing(const Proxy& platform, const Actor& actor, const Scene& scene) {
  if (!is_platform(platform)) return false;
  const Vec2 centre = actor.moving.start.centre;
  const Convex convex = convex_of(platform.moving.start);
  const Direction top = top_of(platform, convex);
  const int64_t depth = height_of(convex, centre, top) + height_of(actor, centre, centre, -top);
  if (depth <= one_way_margin) return false;
  const std::span<const ActorPair> pairs = pairs_of(actor.body->id, scene);
  return std::any_of(pairs.begin(), pairs.end(), [&](const ActorPair& pair) {
    const Proxy passed = scene.proxy_a(pair);
    // A pair has no gap if it has a sensor, or was found after stage 2.
    return is_platform(passed) && pair.gap && is_level_with(convex, passed, centre) &&
           is_inside(actor, passed);
  });
}

}  // namespace actionnet::stages
