#include <box2d/box2d.h>

#include <cmath>

#include "engine.hpp"

namespace actionnet::bench {
namespace {

// Its defaults, and the 4 substeps that its manual advises.
class Box2D3 : public Engine {
 public:
  explicit Box2D3(const World& world)
      : seconds_(1.0F / static_cast<float>(world.settings.tick_rate)) {
    b2WorldDef definition = b2DefaultWorldDef();
    definition.gravity = in_metres(world.settings.gravity);
    definition.restitutionThreshold = metres_of(world.settings.bounce_threshold);
    definition.enableSleep = world.settings.sleep_speed > 0;
    world_ = b2CreateWorld(&definition);
    for (const Body& body : bodies_for_a_peer(world)) add(body);
  }
  ~Box2D3() override { b2DestroyWorld(world_); }

  void step() override { b2World_Step(world_, seconds_, 4); }

  Motion motion(size_t mover) const override {
    const b2BodyId body = bodies_[mover];
    const b2Vec2 position = b2Body_GetPosition(body);
    const b2Vec2 velocity = b2Body_GetLinearVelocity(body);
    const b2Rot rotation = b2Body_GetRotation(body);
    return {position.x * pixels_per_metre,      position.y * pixels_per_metre,
            std::atan2(rotation.s, rotation.c), velocity.x * pixels_per_metre,
            velocity.y * pixels_per_metre,      b2Body_GetAngularVelocity(body)};
  }

  void accelerate(size_t mover, double x, double y) override {
    const float mass = b2Body_GetMass(bodies_[mover]);
    b2Body_ApplyForceToCenter(bodies_[mover], {mass * metres(x), mass * metres(y)}, true);
  }

  bool cast_ray(Vec2 from, Vec2 to) override {
    return b2World_CastRayClosest(world_, in_metres(from), in_metres(to - from),
                                  b2DefaultQueryFilter())
        .hit;
  }

  // The buffer is kept, so only the first call writes twice.
  bool save() override {
    size_ = b2World_Snapshot(world_, image_.data(), static_cast<int>(image_.size()));
    if (size_ <= std::ssize(image_)) return size_ > 0;
    image_.resize(2 * static_cast<size_t>(size_));
    return save();
  }
  bool restore() override { return b2World_Restore(world_, image_.data(), size_); }

 private:
  static b2Vec2 in_metres(Vec2 v) { return {metres_of(v.x), metres_of(v.y)}; }

  void add(const Body& from) {
    b2BodyDef body = b2DefaultBodyDef();
    body.type = is_static(from) ? b2_staticBody : b2_dynamicBody;
    body.position = in_metres(from.position);
    body.rotation = b2MakeRot(static_cast<float>(motion_of(from).angle));
    body.linearVelocity = in_metres(from.velocity);
    body.linearDamping = coefficient(from.drag);
    body.angularDamping = coefficient(from.angular_drag);
    body.isBullet = is_bullet(from);
    const b2BodyId id = bodies_.emplace_back(b2CreateBody(world_, &body));

    b2ShapeDef shape = b2DefaultShapeDef();
    shape.density = density_of(from);
    shape.material.friction = coefficient(from.friction);
    shape.material.restitution = coefficient(from.restitution);
    visit_shape(
        from.shape,
        [&](shapes::Circle circle) {
          const b2Circle round{{0, 0}, metres_of(circle.radius)};
          b2CreateCircleShape(id, &shape, &round);
        },
        [&](shapes::Box box) {
          const b2Polygon polygon = b2MakeBox(metres_of(box.half.x), metres_of(box.half.y));
          b2CreatePolygonShape(id, &shape, &polygon);
        });
  }

  float seconds_;
  b2WorldId world_{};
  std::vector<b2BodyId> bodies_;
  std::vector<uint8_t> image_;
  int size_ = 0;
};

}  // namespace

std::unique_ptr<Engine> make_box2d_3(const World& world) { return std::make_unique<Box2D3>(world); }

}  // namespace actionnet::bench
