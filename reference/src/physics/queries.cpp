// [physics.query-filter]

#include <algorithm>
#include <cstdlib>

#include "actionnet/internal/base/trace.hpp"
#include "actionnet/internal/physics/body_math.hpp"
#include "actionnet/internal/physics/checks.hpp"
#include "actionnet/internal/physics/shapes/shape_cast.hpp"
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

// [physics.query-filter] Calls `visit(id, shape)` for each body or piece that the filter admits and
// whose bounds pass `test`, which nothing outside `region` does.
void each_candidate(const World& world, Level& level, QueryFilter filter, const Bounds& region,
                    auto test, auto visit) {
  const auto admits = [&](const Body& body) {
    return (body.layer & filter.mask) != 0 && (filter.sensors || !body.sensor);
  };
  // [shapes.queries]
  const auto try_pieces = [&](const PieceSet& pieces) {
    pieces.each_overlapping(region, [&](const Proxy& piece) {
      if (test(piece.bounds) && admits(*piece.body)) visit(piece.body->id, piece.moving.start);
    });
  };
  PieceSet mover_pieces;
  const auto try_compound = [&](const Body& body, const Compound& compound) {
    const Vec2 reach{compound.radius + pixel, compound.radius + pixel};
    if (!test(grown({body.position, body.position}, reach))) return;
    mover_pieces.place(body, compound, at_rest(body, mass_data_of(body, &compound)));
    try_pieces(mover_pieces);
  };

  level.update(world);
  level.tree().search(test, [&](uint32_t index) {
    const Fixture& fixture = level.fixtures()[index];
    if (fixture.pieces != nullptr) return try_pieces(*fixture.pieces);  // [shapes.queries]
    if (admits(*fixture.body)) visit(fixture.body->id, fixture.still.start);
  });
  const auto try_mover = [&](const Body& body) {
    // [shapes.queries]
    if (const Compound* compound = level.compound_of(body)) return try_compound(body, *compound);

    if (test(loose_bounds(body)) && admits(body)) visit(body.id, place(body));
  };
  level.sleepers().each_overlapping(region,
                                    [&](uint32_t i) { try_mover(level.sleepers().bodies()[i]); });
  const Bounds near = region;  // Which the visits cannot alias.
  for (const Body& body : world.awake) {
    if (is_near(body, near)) try_mover(body);
  }
}

// [shapes.queries]
ColliderId collider_of(BodyId id, const Placed& placed) {
  return {id, placed.piece != nullptr ? placed.piece->collider : uint16_t{0}};
}

// [shapes.queries]
Result<std::vector<BodyId>> bodies_of(const Result<std::vector<ColliderId>>& colliders) {
  if (!colliders) return colliders.error();
  std::vector<BodyId> ids;
  for (const ColliderId& collider : *colliders) {
    if (ids.empty() || ids.back() != collider.body) ids.push_back(collider.body);
  }
  return ids;
}

// [physics.point-query]
std::vector<ColliderId> matching(const World& world, Level& level, QueryFilter filter,
                                 const Bounds& region, auto matches) {
  std::vector<ColliderId> found;
  each_candidate(
      world, level, filter, region, [&](const Bounds& bounds) { return overlap(bounds, region); },
      [&](BodyId id, const Placed& placed) {
        ACTIONNET_TRACE(about(id));
        if (matches(placed)) found.push_back(collider_of(id, placed));
      });
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());  // [shapes.queries]
  return found;
}

bool holds(const Placed& placed, Vec2 point) {
  return visit_shape(
      placed.shape,
      [&](shapes::Circle /*circle*/) { return CirclePhysics::contains(placed, point); },
      [&](shapes::Box /*box*/) { return RectPhysics::contains(placed, point); },
      [&](shapes::Capsule /*capsule*/) {
        return ConvexPhysics::contains(convex_of(placed), point);
      },
      [&](shapes::Compound /*piece*/) {
        return ConvexPhysics::contains(convex_of(placed), point);
      });
}

std::optional<RayEntry> entry_into(const Placed& placed, const Ray& ray) {
  return visit_shape(
      placed.shape, [&](shapes::Circle /*circle*/) { return CirclePhysics::enter(placed, ray); },
      [&](shapes::Box /*box*/) { return RectPhysics::enter(placed, ray); },
      [&](shapes::Capsule /*capsule*/) { return ConvexPhysics::enter(convex_of(placed), ray); },
      [&](shapes::Compound /*piece*/) { return ConvexPhysics::enter(convex_of(placed), ray); });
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

// [shapes.query-shape]
void check_query_shape(const QueryShape& query, RangeCheck& check) {
  if (query.compound() != nullptr) return;
  const Shape& shape = query.shape();
  check.between("shape", raw(shape.kind), 1, raw(ShapeKind::capsule), "in kind");
  // [physics.query-filter]
  check.between("shape", shape.half.x, 1, limits::static_half_size);
  check.between("shape", shape.half.y, 1, limits::static_half_size);
}

// [shapes.query-shape] Calls `visit(moving)` for the shape, or for each of its pieces.
void each_probe(const QueryShape& query, Vec2 position, Angle angle, auto visit) {
  Moving probe = at_rest(query.shape(), position, angle);
  if (query.compound() == nullptr) return visit(probe);
  for (const Piece& piece : query.compound()->pieces) {
    probe.start.piece = &piece;
    visit(probe);
  }
}

// [shapes.queries] Of two hits at one distance, the first is that of the lower id, collider and
// piece.
class FirstHit {
 public:
  void offer(RayHit hit, const Placed& placed) {
    hit.collider = collider_of(hit.body, placed).collider;
    const auto order =
        std::tuple{hit.distance, hit.body, hit.collider, placed.piece ? placed.piece->number : 0};
    if (hit_ && order_ <= order) return;
    hit_ = hit;
    order_ = order;
  }
  const std::optional<RayHit>& hit() const { return hit_; }

 private:
  std::optional<RayHit> hit_;
  std::tuple<int64_t, BodyId, uint16_t, int> order_;
};

}  // namespace

// [shapes.query-shape]
Result<QueryShape> QueryShape::of(const Collider& collider) {
  const Result<std::shared_ptr<const Compound>> compound = make_compound(std::array{collider});
  if (!compound) return compound.error();
  RangeCheck check;
  for (const Vec2 corner : {(*compound)->extent.low, (*compound)->extent.high}) {
    check.within("the reach of a query's outline", corner, limits::static_half_size / 2);
  }
  if (Refusal refusal = check.refusal()) return *refusal;
  QueryShape query(shapes::Compound{}.shape());
  query.compound_ = *compound;
  return query;
}

Result<std::vector<BodyId>> CollisionManager::bodies_at(const World& world, Vec2 point,
                                                        QueryFilter filter) {
  return bodies_of(colliders_at(world, point, filter));
}

Result<std::vector<ColliderId>> CollisionManager::colliders_at(const World& world, Vec2 point,
                                                               QueryFilter filter) {
  RangeCheck check;
  // [physics.query-filter]
  check.within("point", point, limits::position);
  if (Refusal refusal = check.refusal()) return *refusal;

  return matching(world, impl(world).stepper->level(), filter, {point, point},
                  [&](const Placed& placed) { return holds(placed, point); });
}

Result<std::vector<BodyId>> CollisionManager::bodies_overlapping(const World& world,
                                                                 const Shape& shape, Vec2 position,
                                                                 Angle angle, QueryFilter filter) {
  return bodies_of(colliders_overlapping(world, shape, position, angle, filter));
}

Result<std::vector<ColliderId>> CollisionManager::colliders_overlapping(const World& world,
                                                                        const QueryShape& shape,
                                                                        Vec2 position, Angle angle,
                                                                        QueryFilter filter) {
  RangeCheck check;
  // [physics.query-filter]
  check_query_shape(shape, check);
  check.within("position", position, limits::position);
  if (Refusal refusal = check.refusal()) return *refusal;

  std::vector<ColliderId> all;
  each_probe(shape, position, angle, [&](const Moving& probe) {
    const std::vector<ColliderId> found =
        matching(world, impl(world).stepper->level(), filter, swept_bounds(probe),
                 [&](const Placed& placed) { return collide(placed, probe.start).separation < 0; });
    all.insert(all.end(), found.begin(), found.end());
  });
  // [shapes.queries]
  std::sort(all.begin(), all.end());
  all.erase(std::unique(all.begin(), all.end()), all.end());
  return all;
}

// [shapes.cast]
Result<std::optional<RayHit>> CollisionManager::cast_shape(const World& world,
                                                           const QueryShape& shape, Vec2 from,
                                                           Vec2 to, Angle angle,
                                                           QueryFilter filter) {
  RangeCheck check;
  check_query_shape(shape, check);
  check.within("from", from, limits::position);
  check.within("to", to, limits::position);
  check.within("the cast's length", widen(to) - widen(from), limits::shape_cast);
  if (Refusal refusal = check.refusal()) return *refusal;

  FirstHit first;
  if (from == to) return first.hit();
  each_probe(shape, from, angle, [&](Moving probe) {
    probe.path.move = to - from;
    const Bounds region = swept_bounds(probe);
    each_candidate(
        world, impl(world).stepper->level(), filter, region,
        [&](const Bounds& bounds) { return overlap(bounds, region); },
        [&](BodyId id, const Placed& placed) {
          ACTIONNET_TRACE(about(id));
          if (const std::optional<CastHit> hit = cast_against(placed, probe.start, to - from)) {
            first.offer({id, hit->distance, hit->point, hit->normal}, placed);
          }
        });
  });
  return first.hit();
}

Result<std::optional<RayHit>> CollisionManager::cast_ray(const World& world, Vec2 from, Vec2 to,
                                                         QueryFilter filter) {
  RangeCheck check;
  // [physics.query-filter]
  check.within("from", from, limits::position);
  check.within("to", to, limits::position);
  if (Refusal refusal = check.refusal()) return *refusal;

  FirstHit first;
  if (from == to) return first.hit();

  const Ray ray{from, heading_of(to - from)};
  const int64_t reach = length(to - from);
  ACTIONNET_TRACE(note("physics.ray-query", "h", ray.heading));
  const Bounds region = merge({from, from}, {to, to});
  // [shapes.queries] A ray that begins in one piece of a collider ignores the others too.
  std::optional<std::vector<ColliderId>> around;
  const auto begins_in = [&](ColliderId collider) {
    if (!around) around = *colliders_at(world, from, filter);
    return std::binary_search(around->begin(), around->end(), collider);
  };

  each_candidate(
      world, impl(world).stepper->level(), filter, region,
      [&](const Bounds& bounds) { return overlap(bounds, region) && crosses(ray, bounds); },
      [&](BodyId id, const Placed& placed) {
        ACTIONNET_TRACE(about(id));
        if (holds(placed, from)) return;
        const std::optional<RayEntry> entry = entry_into(placed, ray);
        if (!entry || entry->distance > reach) return;
        // [shapes.queries]
        if (placed.piece != nullptr && begins_in(collider_of(id, placed))) return;

        const Vec2 travelled{narrow(shift_round(entry->distance * ray.heading.x, 30)),
                             narrow(shift_round(entry->distance * ray.heading.y, 30))};
        first.offer({id, entry->distance, from + travelled, entry->normal}, placed);
        ACTIONNET_TRACE(
            note("physics.ray-query", "distance point", entry->distance, from + travelled));
      });
  return first.hit();
}

}  // namespace actionnet
