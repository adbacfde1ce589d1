#include "game/rigid_body/body_bindings.hpp"

namespace actionnet::godot {
namespace {

const Body& body_in(const View& view, BodyId id) {
  static const Body absent;
  const Body* body = find_body(view.state().world, id);
  return body != nullptr ? *body : absent;
}

Result<Numbers> ids_of(const Result<std::vector<BodyId>>& found) {
  return found ? Result(numbers_of(*found)) : found.error();
}

void describe_bodies(Class<View>& view) {
  view.method(
          "has_body(body)", "Whether it exists, and is not hidden from this view.",
          +[](View& self, BodyId id) { return find_body(self.state().world, id) != nullptr; })
      .method(
          "bodies(blueprint)", "The ids of the bodies that were made from it, in order.",
          +[](View& self, BlueprintId blueprint) {
            Numbers ids;
            self.game().for_each_body(blueprint,
                                      [&](const Body& body) { ids.push_back(raw(body.id)); });
            return ids;
          })
      .method(
          "movers(blueprint)",
          "The same without the static ones, which spares a search of the level.",
          +[](View& self, BlueprintId blueprint) {
            Numbers ids;
            self.game().for_each_mover(blueprint,
                                       [&](const Body& body) { ids.push_back(raw(body.id)); });
            return ids;
          })
      .method(
          "position(body)", "Of its origin, which is the centre of a plain shape.",
          +[](View& self, BodyId id) { return body_in(self, id).position; })
      .method(
          "velocity(body)", "Per second.",
          +[](View& self, BodyId id) { return body_in(self, id).velocity; })
      .method(
          "angle(body)", "From 0 to just under [constant Physics.FULL_TURN].",
          +[](View& self, BodyId id) { return body_in(self, id).angle; })
      .method(
          "spin(body)", "See [constant Physics.RADIAN_PER_SECOND].",
          +[](View& self, BodyId id) { return body_in(self, id).spin; })
      .method(
          "owner_of(body)", "A seat, or 0.",
          +[](View& self, BodyId id) { return body_in(self, id).owner; })
      .method(
          "blueprint_of(body)", "That it was made from, or 0.",
          +[](View& self, BodyId id) { return body_in(self, id).blueprint; })
      .method(
          "body(body)",
          "Every field of it, by the specification's names. Its [code]id[/code] is 0 if it does "
          "not exist.",
          +[](View& self, BodyId id) { return body_in(self, id); });
}

void describe_queries(Class<View>& view) {
  view.method(
          "bodies_at(point, mask, sensors)", "Those that contain the point, in order of id.",
          +[](View& self, Vec2 point, uint32_t mask, bool sensors) {
            return ids_of(self.collisions().bodies_at(self.state().world, point, {mask, sensors}));
          },
          all_layers, false)
      .method(
          "bodies_in_circle(centre, radius, mask, sensors)",
          "Those that a circle there would overlap.",
          +[](View& self, Vec2 centre, int32_t radius, uint32_t mask, bool sensors) {
            return ids_of(self.collisions().bodies_overlapping(
                self.state().world, Shape::circle(radius), centre, {}, {mask, sensors}));
          },
          all_layers, false)
      .method(
          "bodies_in_box(centre, half_size, angle, mask, sensors)",
          "Those that a box there would overlap.",
          +[](View& self, Vec2 centre, Vec2 half, Angle angle, uint32_t mask, bool sensors) {
            return ids_of(self.collisions().bodies_overlapping(
                self.state().world, Shape::box(half.x, half.y), centre, angle, {mask, sensors}));
          },
          0, all_layers, false)
      .method(
          "cast_ray(from, to, mask, sensors)",
          "The first body that the segment enters, passing over any that holds its start; or null.",
          +[](View& self, Vec2 from, Vec2 to, uint32_t mask, bool sensors) {
            return self.collisions().cast_ray(self.state().world, from, to, {mask, sensors});
          },
          all_layers, false);
}

constexpr int64_t pose_size = 6;

Numbers poses_of(std::span<const Body> bodies) {
  Numbers poses;
  for (const Body& body : bodies) {
    poses.insert(poses.end(), {raw(body.id), number_of(handle_of(body.blueprint)), raw(body.owner),
                               body.position.x, body.position.y, raw(body.angle)});
  }
  return poses;
}

}  // namespace

void describe_body_view(Class<View>& view) {
  view.method(
          "body_count()", "Without the walls.",
          +[](View& self) { return count_bodies(self.state().world); })
      .method(
          "contact_count()", "Of the bodies that are awake.",
          +[](View& self) { return self.state().world.contacts.size(); });
  describe_bodies(view);
  describe_queries(view);
  describe_collider_view(view);
  describe_joint_view(view);
  describe_character_view(view);
}

void describe_body_poses(Class<PictureView, View>& picture) {
  using Self = PictureView;
  picture
      .constant("POSE_SIZE", pose_size, "A pose is a body's id, blueprint, owner, x, y and angle.")
      .method(
          "moving_poses()", "Of every body that is not static, one after another.",
          +[](Self& self) { return poses_of(self.state().world.awake); })
      .method(
          "static_poses()", "Of every static body, one after another.",
          +[](Self& self) { return poses_of(self.state().world.statics.all()); })
      .method(
          "level_edits()", "It grows whenever the static bodies change.",
          +[](Self& self) { return self.level_edits(); });
}

}  // namespace actionnet::godot
