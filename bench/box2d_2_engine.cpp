#include <box2d/box2d.h>

#include "engine.hpp"

namespace actionnet::bench {
namespace {

b2Vec2 in_metres(Vec2 v) { return {metres_of(v.x), metres_of(v.y)}; }

struct NearestHit : b2RayCastCallback {
  float ReportFixture(b2Fixture* /*fixture*/, const b2Vec2& /*point*/, const b2Vec2& /*normal*/,
                      float fraction) override {
    found = true;
    return fraction;
  }
  bool found = false;
};

// 8 velocity and 3 position iterations, as its manual advises. It holds speeds to 6,000 px/s at 60
// Hz.
class Box2D2 : public Engine {
 public:
  explicit Box2D2(const World& world)
      : seconds_(1.0F / static_cast<float>(world.settings.tick_rate)),
        world_(in_metres(world.settings.gravity)) {
    world_.SetAllowSleeping(world.settings.sleep_speed > 0);
    for (const Body& body : bodies_for_a_peer(world)) add(body, world.settings);
  }

  void step() override { world_.Step(seconds_, 8, 3); }

  Motion motion(size_t mover) const override {
    const b2Body& body = *bodies_[mover];
    const b2Vec2 position = body.GetPosition();
    const b2Vec2 velocity = body.GetLinearVelocity();
    return {
        position.x * pixels_per_metre, position.y * pixels_per_metre, body.GetAngle(),
        velocity.x * pixels_per_metre, velocity.y * pixels_per_metre, body.GetAngularVelocity()};
  }

  void accelerate(size_t mover, double x, double y) override {
    bodies_[mover]->ApplyForceToCenter(bodies_[mover]->GetMass() * b2Vec2(metres(x), metres(y)),
                                       true);
  }

  bool cast_ray(Vec2 from, Vec2 to) override {
    NearestHit hit;
    world_.RayCast(&hit, in_metres(from), in_metres(to));
    return hit.found;
  }

 private:
  void add(const Body& from, const Settings& settings) {
    b2BodyDef body;
    body.type = is_static(from) ? b2_staticBody : b2_dynamicBody;
    body.position = in_metres(from.position);
    body.angle = static_cast<float>(motion_of(from).angle);
    body.linearVelocity = in_metres(from.velocity);
    body.linearDamping = coefficient(from.drag);
    body.angularDamping = coefficient(from.angular_drag);
    body.bullet = is_bullet(from);

    b2CircleShape round;
    b2PolygonShape polygon;
    b2FixtureDef fixture;
    if (from.shape.is_circle()) {
      round.m_radius = metres_of(from.shape.half.x);
      fixture.shape = &round;
    } else {
      polygon.SetAsBox(metres_of(from.shape.half.x), metres_of(from.shape.half.y));
      fixture.shape = &polygon;
    }
    fixture.density = density_of(from);
    fixture.friction = coefficient(from.friction);
    fixture.restitution = coefficient(from.restitution);
    fixture.restitutionThreshold = metres_of(settings.bounce_threshold);
    bodies_.emplace_back(world_.CreateBody(&body))->CreateFixture(&fixture);
  }

  float seconds_;
  b2World world_;
  std::vector<b2Body*> bodies_;
};

}  // namespace

std::unique_ptr<Engine> make_box2d_2(const World& world) { return std::make_unique<Box2D2>(world); }

}  // namespace actionnet::bench
