#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "actionnet/physics/code_path.hpp"
#include "actionnet/physics/events.hpp"
#include "actionnet/physics/world.hpp"

namespace actionnet {

/// [physics.query-filter] Which bodies a query considers. The walls are on every layer.
struct QueryFilter {
  uint32_t mask = all_layers;
  bool sensors = false;

  friend bool operator==(const QueryFilter&, const QueryFilter&) = default;
  static constexpr auto fields() {
    return field_list(Field{"mask", &QueryFilter::mask}, Field{"sensors", &QueryFilter::sensors});
  }
};

struct RayHit {
  BodyId body{};
  int64_t distance = 0;
  Vec2 point;
  Direction normal;
  uint16_t collider = 0;

  static constexpr auto later_fields() { return field_list(Field{"collider", &RayHit::collider}); }
  static constexpr auto fields() {
    return field_list(Field{"body", &RayHit::body}, Field{"distance", &RayHit::distance},
                      Field{"point", &RayHit::point}, Field{"normal", &RayHit::normal});
  }
};

/// One of a body's colliders. A body with a plain shape has the one collider 0.
struct ColliderId {
  BodyId body{};
  uint16_t collider = 0;

  friend auto operator<=>(const ColliderId&, const ColliderId&) = default;  // NOLINT(*-nullptr)
  static constexpr auto fields() {
    return field_list(Field{"body", &ColliderId::body}, Field{"collider", &ColliderId::collider});
  }
};

/// [shapes.query-shape] A shape that a query places in the world: a circle, a box, a capsule or any
/// outline. It need not belong to a body.
class QueryShape {
 public:
  QueryShape(const Shape& shape) : shape_(shape) {}
  /// Make it once and keep it, since an outline must be checked and split.
  static Result<QueryShape> of(const Collider& collider);

  const Shape& shape() const { return shape_; }
  const Compound* compound() const { return compound_.get(); }

 private:
  Shape shape_;
  std::shared_ptr<const Compound> compound_;
};

namespace limits {
inline constexpr int32_t shape_cast = 16'000 * pixel;  ///< In each component.
}

/// Steps and queries worlds. A manager holds working memory and an index of the static bodies, but
/// nothing that affects a result. So any manager works with any world, and a snapshot never
/// includes a manager. Do not use one manager from two threads at once.
class CollisionManager {
 public:
  CollisionManager();
  /// Uses the plain path if `path` is not available.
  explicit CollisionManager(CodePath path);
  CollisionManager(CollisionManager&& other) noexcept;
  CollisionManager& operator=(CollisionManager&& other) noexcept;
  ~CollisionManager();

  /// [physics.tick] The returned events are valid until the next call of `step`.
  std::span<const Event> step(World& world);
  /// Set if the last `step` failed because more bodies overlap than `limits::pairs` or
  /// `limits::overlaps` allows. A failed step moves nothing.
  const Refusal& overcrowding() const { return overcrowding_; }

  /// [physics.point-query] The bodies that contain `point`, in id order.
  Result<std::vector<BodyId>> bodies_at(const World& world, Vec2 point, QueryFilter filter = {});

  /// [physics.overlap-query] The bodies that a shape would overlap, in id order.
  Result<std::vector<BodyId>> bodies_overlapping(const World& world, const Shape& shape,
                                                 Vec2 position, Angle angle = {},
                                                 QueryFilter filter = {});

  /// [physics.ray-query] The first body that the segment enters. Bodies that contain `from` are
  /// ignored.
  Result<std::optional<RayHit>> cast_ray(const World& world, Vec2 from, Vec2 to,
                                         QueryFilter filter = {});

  // [shapes.queries] Like `bodies_at` and `bodies_overlapping`, but they name the colliders.
  Result<std::vector<ColliderId>> colliders_at(const World& world, Vec2 point,
                                               QueryFilter filter = {});
  Result<std::vector<ColliderId>> colliders_overlapping(const World& world, const QueryShape& shape,
                                                        Vec2 position, Angle angle = {},
                                                        QueryFilter filter = {});

  /// [shapes.cast] The first collider that the shape meets as it moves from `from` to `to`, and how
  /// far it can go. What it overlaps at the start is met at once, unless it is moving out of that.
  Result<std::optional<RayHit>> cast_shape(const World& world, const QueryShape& shape, Vec2 from,
                                           Vec2 to, Angle angle = {}, QueryFilter filter = {});

 private:
  struct Impl;

  // It is made on first use, so a game without rigid bodies never has one.
  Impl& impl(const World& world);

  CodePath path_;
  std::unique_ptr<Impl> impl_;
  Refusal overcrowding_;
};

}  // namespace actionnet
