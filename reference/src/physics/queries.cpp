// [physics.query-filter]

#include <algorithm>
#include <cstdlib>

#include "actionnet/internal/base/trace.hpp"
#include "actionnet/internal/physics/body_math.hpp"
#include "actionnet/internal/physics/checks.hpp"
#include "actionnet/internal/physics/stepper.hpp"
#include "actionnet/physics/collision_manager.hpp"

namespace actionnet {
namespace {

// Whether its loose bounds overlap the region, with one branch: each of four would be too irregular
// to predict.
bool is_near(const Body& mover, const Bounds& region) {
  const auto reach = static_cast<uint32_t>(loose_reach(mover));
  // No two coordinates are 2^31 apart, so one that is too low wraps to more than any width.
  const auto is_inside = [&](int32_t Vec2::*axis) {
    const auto low = static_cast<uint32_t>(region.low.*axis);
    return static_cast<uint32_t>(mover.position.*axis) - low + reach <=
           static_cast<uint32_t>(region.high.*axis) - low + 2 * reach;
  };
  return (int{is_inside(&Vec2::x)} & int{is_inside(&Vec2::y)}) != 0;
}

// [physics.query-filter] Calls `visit(id, shape)` for each body that the filter admits and whose
// bounds pass `test`, which nothing outside `region` does.
void each_candidate(const World& world, Level& level, QueryFilter filter, const Bounds& region,
                    auto test, auto visit) {
  const auto admits = [&](const Body& body) {
    return (body.layer & filter.mask) != 0 && (filter.sensors || !body.sensor);
  };
  level.update(world);
  level.tree().search(test, [&](uint32_t index) {
    const Fixture& fixture = level.fixtures()[index];
    if (admits(*fixture.body)) visit(fixture.body->id, fixture.still.start);
  });
  const auto try_mover = [&](const Body& body) {
    if (test(loose_bounds(body)) && admits(body)) visit(body.id, place(body));
  };
  level.sleepers().each_overlapping(region,
                                    [&](uint32_t i) { try_mover(level.sleepers().bodies()[i]); });
  const Bounds near = region;  // Which the visits cannot alias.
  for (const Body& body : world.awake) {
    if (is_near(body, near)) try_mover(body);
  }
}

// [physics.point-query]
std::vector<BodyId> matching(const World& world, Level& level, QueryFilter filter,
                             const Bounds& region, auto matches) {
  std::vector<BodyId> found;
  each_candidate(
      world, level, filter, region, [&](const Bounds& bounds) { return overlap(bounds, region); },
      [&](BodyId id, const Placed& placed) {
        ACTIONNET_TRACE(about(id));
        if (matches(placed)) found.push_back(id);
      });
  std::sort(found.begin(), found.end());
  return found;
}

bool holds(const Placed& placed, Vec2 point) {
  return visit_shape(
      placed.shape,
      [&](shapes::Circle /*circle*/) { return CirclePhysics::contains(placed, point); },
      [&](shapes::Box /*box*/) { return RectPhysics::contains(placed, point); });
}

std::optional<RayEntry> entry_into(const Placed& placed, const Ray& ray) {
  return visit_shape(
      placed.shape, [&](shapes::Circle /*circle*/) { return CirclePhysics::enter(placed, ray); },
      [&](shapes::Box /*box*/) { return RectPhysics::enter(placed, ray); });
}

// [physics.ray-query] The direction of `span`, with 30 fractional bits.
Vec2 heading_of(Vec2 span) {
  while (std::max(std::abs(span.x), std::abs(span.y)) < 1 << 30) span = span + span;
  const int64_t root = length(span);
  ACTIONNET_TRACE(about(RecordId{}); note("physics.ray-query", "v length", span, root));
  return {narrow(div_nearest(int64_t{span.x} * (1 << 30), root)),
          narrow(div_nearest(int64_t{span.y} * (1 << 30), root))};
}

// Whether the ray's line passes through the rectangle, give or take the padding.
bool crosses(const Ray& ray, const Bounds& bounds) {
  const WideVec2 low = widen(bounds.low) - widen(ray.origin);
  const WideVec2 high = widen(bounds.high) - widen(ray.origin);
  const auto [x_least, x_most] = std::minmax({ray.heading.y * low.x, ray.heading.y * high.x});
  const auto [y_least, y_most] = std::minmax({ray.heading.x * low.y, ray.heading.x * high.y});
  return x_least <= y_most && y_least <= x_most;
}

}  // namespace

Result<std::vector<BodyId>> CollisionManager::bodies_at(const World& world, Vec2 point,
                                                        QueryFilter filter) {
  RangeCheck check;
  // [physics.query-filter]
  check.within("point", point, limits::position);
  if (Refusal refusal = check.refusal()) return *refusal;

  return matching(world, impl().stepper->level(), filter, {point, point},
                  [&](const Placed& placed) { return holds(placed, point); });
}

Result<std::vector<BodyId>> CollisionManager::bodies_overlapping(const World& world,
                                                                 const Shape& shape, Vec2 position,
                                                                 Angle angle, QueryFilter filter) {
  RangeCheck check;
  // [physics.query-filter]
  check.between("shape", shape.half.x, 1, limits::static_half_size);
  check.between("shape", shape.half.y, 1, limits::static_half_size);
  check.within("position", position, limits::position);
  if (Refusal refusal = check.refusal()) return *refusal;

  const Moving probe = at_rest(shape, position, angle);
  return matching(
      world, impl().stepper->level(), filter, swept_bounds(probe),
      [&](const Placed& placed) { return collide(placed, probe.start).separation < 0; });
}

Result<std::optional<RayHit>> CollisionManager::cast_ray(const World& world, Vec2 from, Vec2 to,
                                                         QueryFilter filter) {
  RangeCheck check;
  // [physics.query-filter]
  check.within("from", from, limits::position);
  check.within("to", to, limits::position);
  if (Refusal refusal = check.refusal()) return *refusal;

  std::optional<RayHit> first;
  if (from == to) return first;

  const Ray ray{from, heading_of(to - from)};
  const int64_t reach = length(to - from);
  ACTIONNET_TRACE(note("physics.ray-query", "h", ray.heading));
  const Bounds region = merge({from, from}, {to, to});
  each_candidate(
      world, impl().stepper->level(), filter, region,
      [&](const Bounds& bounds) { return overlap(bounds, region) && crosses(ray, bounds); },
      [&](BodyId id, const Placed& placed) {
        ACTIONNET_TRACE(about(id));
        if (holds(placed, from)) return;
        const std::optional<RayEntry> entry = entry_into(placed, ray);
        if (!entry || entry->distance > reach) return;
        if (first && std::pair{first->distance, first->body} < std::pair{entry->distance, id}) {
          return;
        }
        const Vec2 travelled{narrow(shift_round(entry->distance * ray.heading.x, 30)),
                             narrow(shift_round(entry->distance * ray.heading.y, 30))};
        first = RayHit{id, entry->distance, from + travelled, entry->normal};
        ACTIONNET_TRACE(note("physics.ray-query", "distance point", first->distance, first->point));
      });
  return first;
}

}  // namespace actionnet
