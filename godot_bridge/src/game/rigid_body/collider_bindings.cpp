#include "game/records.hpp"
#include "game/rigid_body/body_bindings.hpp"
#include "game/script_call.hpp"

namespace actionnet::godot {
namespace {

using Outlines = std::vector<std::vector<Vec2>>;

std::vector<Collider> colliders_in(View& self, BodyId id) {
  const std::span<const Collider> colliders = self.game().colliders(id);
  return {colliders.begin(), colliders.end()};
}

Outlines outlines_in(View& self, BodyId id) {
  const std::optional<Body> body = self.game().body(id);
  std::vector<Collider> colliders = colliders_in(self, id);
  if (body && colliders.empty()) from_variant(to_variant(body->shape), colliders.emplace_back());
  Outlines outlines;
  for (const Collider& collider : colliders) {
    std::vector<Vec2>& points = outlines.emplace_back(points_of(collider));
    if (collider.outline.kind != OutlineKind::chain) points.push_back(points.front());
  }
  return outlines;
}

Vec2 centre_of_mass(View& self, BodyId id) {
  const Body body = self.game().body(id).value_or(Body{});
  return body.position +
         rotate(mass_data_of(self.state().world, body).centre, rotation(body.angle));
}

Result<std::vector<ColliderId>> colliders_overlapping(View& self, const Collider& collider,
                                                      Vec2 position, Angle angle, uint32_t mask,
                                                      bool sensors) {
  const Result<QueryShape> shape = QueryShape::of(collider);
  if (!shape) return shape.error();
  return self.collisions().colliders_overlapping(self.state().world, *shape, position, angle,
                                                 {mask, sensors});
}

Result<std::optional<RayHit>> cast_shape(View& self, const Collider& collider, Vec2 from, Vec2 to,
                                         Angle angle, uint32_t mask, bool sensors) {
  const Result<QueryShape> shape = QueryShape::of(collider);
  if (!shape) return shape.error();
  return self.collisions().cast_shape(self.state().world, *shape, from, to, angle, {mask, sensors});
}

}  // namespace

void describe_collider_view(Class<View>& view) {
  view.method(
          "colliders(body)",
          "As [method ActionNetControls.set_colliders] takes them. None if it has a plain shape.",
          &colliders_in)
      .method("outlines(body)",
              "For drawing: an Array of points for its shape, or for each collider, from its "
              "position and in its axes.",
              &outlines_in)
      .method("centre_of_mass(body)",
              "In the world. It turns about this, and a load's offset is from here.",
              &centre_of_mass)
      .method(
          "colliders_at(point, mask, sensors)",
          "A [code]{body, collider}[/code] for each that contains the point.",
          +[](View& self, Vec2 point, uint32_t mask, bool sensors) {
            return self.collisions().colliders_at(self.state().world, point, {mask, sensors});
          },
          all_layers, false)
      .method("colliders_overlapping(collider, position, angle, mask, sensors)",
              "The same, for each that a collider there would overlap.", &colliders_overlapping, 0,
              all_layers, false)
      .method("cast_shape(collider, from, to, angle, mask, sensors)",
              "The first body that a collider meets as it moves, or null.", &cast_shape, 0,
              all_layers, false);
}

void describe_collider_commands(Class<ControlsHandle, View>& controls) {
  controls
      .method(
          "set_colliders(body, colliders)",
          "Replaces its shape. Each is a Dictionary with one of circle, box, capsule, polygon, "
          "chain and loop, and any of offset, angle, rounding, "
          "density, restitution, friction, layer, mask, sensor, one_way, surface_speed and "
          "rolling_resistance.",
          +[](ControlsHandle& self, BodyId id, const std::vector<Collider>& colliders) {
            return give(self, SetColliders{id, colliders});
          })
      .method(
          "drop_through(body)", "If it rests on a one-way collider, it falls through.",
          +[](ControlsHandle& self, BodyId id) { return give(self, DropThrough{id}); });
}

void describe_blueprint_colliders(Class<Declarations>& schema) {
  schema.method(
      "set_blueprint_colliders(blueprint, colliders)",
      "They replace its shape; see [method ActionNetControls.set_colliders]. Gives the blueprint "
      "back.",
      +[](Declarations& self, BlueprintId id, const std::vector<Collider>& colliders) {
        self.blueprint(id).colliders = colliders;
        return id;
      });
}

}  // namespace actionnet::godot
