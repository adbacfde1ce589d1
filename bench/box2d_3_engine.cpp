#include <box2d/box2d.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "actionnet/internal/physics/shapes/compound.hpp"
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
    for (const Body& body : bodies_for_a_peer(world)) add(world, body);
    for (const Joint& joint : world.joints.all()) add(joint);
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
  bool is_asleep() const override {
    return std::none_of(bodies_.begin(), bodies_.end(), [](b2BodyId body) {
      return b2Body_GetType(body) == b2_dynamicBody && b2Body_IsAwake(body);
    });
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

  static float radians(int32_t angle) { return static_cast<float>(angle) / radian_per_second; }
  static b2Rot rotation_of(Direction facing) {
    return b2NormalizeRot({static_cast<float>(raw(facing.x)), static_cast<float>(raw(facing.y))});
  }

  static void add_convex(b2BodyId body, const b2ShapeDef& shape, const Convex& convex) {
    std::vector<b2Vec2> points;
    for (const Vec2 vertex : convex.vertices) points.push_back(in_metres(vertex));
    const float radius = metres_of(convex.rounding);
    if (points.size() == 1) {
      const b2Circle circle{points[0], radius};
      b2CreateCircleShape(body, &shape, &circle);
    } else if (points.size() == 2) {
      const b2Capsule capsule{points[0], points[1], radius};
      b2CreateCapsuleShape(body, &shape, &capsule);
    } else {
      const b2Hull hull = b2ComputeHull(points.data(), static_cast<int>(points.size()));
      const b2Polygon polygon = b2MakePolygon(&hull, radius);
      b2CreatePolygonShape(body, &shape, &polygon);
    }
  }

  // Its chains are solid on one side, which is the top if the points run from left to right. Their
  // first and last segments do not collide.
  static void add_chain(b2BodyId body, const b2ShapeDef& shape, const Outline& outline) {
    std::vector<b2Vec2> points;
    for (const Vec2 point : outline.points) points.push_back(in_metres(point));
    b2ChainDef chain = b2DefaultChainDef();
    chain.points = points.data();
    chain.count = static_cast<int>(points.size());
    chain.materials = &shape.material;
    chain.materialCount = 1;
    b2CreateChain(body, &chain);
  }

  static void add_shapes(b2BodyId body, const Body& from, const Compound* compound) {
    b2ShapeDef shape = b2DefaultShapeDef();
    shape.material.friction = coefficient(from.friction);
    shape.material.restitution = coefficient(from.restitution);
    shape.filter.categoryBits = from.layer;
    shape.filter.maskBits = from.mask;
    if (compound == nullptr) return add_convex(body, shape, convex_of({from.shape}));
    for (const Piece& piece : compound->pieces) {
      if (piece.owner->outline.kind != OutlineKind::chain) {
        add_convex(body, shape, piece.convex);
      } else if (piece.number == 0) {
        add_chain(body, shape, piece.owner->outline);
      }
    }
  }

  void add(const World& world, const Body& from) {
    b2BodyDef body = b2DefaultBodyDef();
    body.type = is_static(from)    ? b2_staticBody
                : is_dynamic(from) ? b2_dynamicBody
                                   : b2_kinematicBody;
    body.position = in_metres(from.position);
    body.rotation = rotation_of(rotation(from.angle));
    body.linearVelocity = in_metres(from.velocity);
    body.angularVelocity = radians(from.spin);
    body.linearDamping = coefficient(from.drag);
    body.angularDamping = coefficient(from.angular_drag);
    body.isBullet = is_bullet(from);
    const b2BodyId id = by_id_[from.id] = bodies_.emplace_back(b2CreateBody(world_, &body));
    add_shapes(id, from, find_compound(world, from));
    if (!is_dynamic(from)) return;
    b2MassData mass = b2Body_GetMassData(id);
    mass.rotationalInertia *= coefficient(from.mass) / mass.mass;
    mass.mass = coefficient(from.mass);
    b2Body_SetMassData(id, mass);
  }

  // The two kinds that the scenes have.
  void add(const Joint& from) {
    const auto fill = [&](auto joint) {
      joint.base.bodyIdA = by_id_.at(from.a);
      joint.base.bodyIdB = by_id_.at(from.b);
      joint.base.localFrameA = {in_metres(from.anchor_a), rotation_of(from.axis)};
      joint.base.localFrameB = {in_metres(from.anchor_b),
                                rotation_of(unrotate(from.axis, rotation(from.reference)))};
      joint.enableSpring = from.spring_hz > 0;
      joint.hertz = coefficient(from.spring_hz);
      joint.dampingRatio = coefficient(from.damping_ratio);
      joint.enableLimit = from.limited;
      joint.enableMotor = from.motor_torque > 0;
      joint.motorSpeed = radians(from.motor_speed);
      joint.maxMotorTorque = metres(metres(from_thousandths(from.motor_torque)));
      return joint;
    };
    if (from.kind == JointKind::wheel) {
      b2WheelJointDef wheel = fill(b2DefaultWheelJointDef());
      wheel.lowerTranslation = metres_of(from.lower);
      wheel.upperTranslation = metres_of(from.upper);
      b2CreateWheelJoint(world_, &wheel);
    } else {
      b2RevoluteJointDef hinge = fill(b2DefaultRevoluteJointDef());
      hinge.lowerAngle = radians(from.lower);
      hinge.upperAngle = radians(from.upper);
      b2CreateRevoluteJoint(world_, &hinge);
    }
  }

  float seconds_;
  b2WorldId world_{};
  std::vector<b2BodyId> bodies_;
  std::map<BodyId, b2BodyId> by_id_;
  std::vector<uint8_t> image_;
  int size_ = 0;
};

}  // namespace

std::unique_ptr<Engine> make_box2d_3(const World& world) { return std::make_unique<Box2D3>(world); }

}  // namespace actionnet::bench
