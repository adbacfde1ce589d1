#include <chipmunk/chipmunk.h>

#include <cmath>

#include "engine.hpp"

namespace actionnet::bench {
namespace {

cpVect pixels(Vec2 v) { return cpv(from_thousandths(v.x), from_thousandths(v.y)); }

// Its defaults: 10 iterations, and a tree for the broad phase. It has no continuous collision.
class Chipmunk : public Engine {
 public:
  explicit Chipmunk(const World& world) : seconds_(1.0 / world.settings.tick_rate) {
    cpSpaceSetGravity(space_, pixels(world.settings.gravity));
    cpSpaceSetDamping(space_, std::exp(-from_thousandths(world.awake.front().drag)));
    if (world.settings.sleep_speed > 0) {
      cpSpaceSetSleepTimeThreshold(space_, 0.5);
      cpSpaceSetIdleSpeedThreshold(space_, 2.5);  // Box2D's default, in px/s.
    }
    for (const Body& body : bodies_for_a_peer(world)) add(body);
  }
  ~Chipmunk() override {
    cpSpaceFree(space_);
    for (cpShape* shape : shapes_) cpShapeFree(shape);
    for (cpBody* body : bodies_) cpBodyFree(body);
  }

  void step() override { cpSpaceStep(space_, seconds_); }

  Motion motion(size_t mover) const override {
    const cpBody* body = bodies_[mover];
    const cpVect position = cpBodyGetPosition(body);
    const cpVect velocity = cpBodyGetVelocity(body);
    return {position.x, position.y, cpBodyGetAngle(body),
            velocity.x, velocity.y, cpBodyGetAngularVelocity(body)};
  }

  void accelerate(size_t mover, double x, double y) override {
    cpBodySetForce(bodies_[mover], cpvmult(cpv(x, y), cpBodyGetMass(bodies_[mover])));
  }

  bool cast_ray(Vec2 from, Vec2 to) override {
    cpSegmentQueryInfo hit;
    return cpSpaceSegmentQueryFirst(space_, pixels(from), pixels(to), 0, CP_SHAPE_FILTER_ALL,
                                    &hit) != nullptr;
  }

 private:
  void add(const Body& from) {
    const Motion start = motion_of(from);
    const cpVect half = pixels(from.shape.half);
    const double mass = from_thousandths(from.mass);
    const double moment =
        mass * (from.shape.is_circle() ? half.x * half.x / 2 : cpvlengthsq(half) / 3);
    cpBody* body =
        bodies_.emplace_back(is_static(from) ? cpBodyNewStatic() : cpBodyNew(mass, moment));
    cpBodySetPosition(body, cpv(start.x, start.y));
    cpBodySetAngle(body, start.angle);
    cpBodySetVelocity(body, cpv(start.vx, start.vy));
    cpSpaceAddBody(space_, body);
    cpShape* shape = shapes_.emplace_back(from.shape.is_circle()
                                              ? cpCircleShapeNew(body, half.x, cpvzero)
                                              : cpBoxShapeNew(body, 2 * half.x, 2 * half.y, 0));
    // It multiplies the two shapes' coefficients.
    cpShapeSetElasticity(shape, std::sqrt(from_thousandths(from.restitution)));
    cpShapeSetFriction(shape, std::sqrt(from_thousandths(from.friction)));
    cpSpaceAddShape(space_, shape);
  }

  double seconds_;
  cpSpace* space_ = cpSpaceNew();
  std::vector<cpBody*> bodies_;
  std::vector<cpShape*> shapes_;
};

}  // namespace

std::unique_ptr<Engine> make_chipmunk(const World& world) {
  return std::make_unique<Chipmunk>(world);
}

}  // namespace actionnet::bench
