#pragma once

// One interface over the reference and its peers. Each is given the same world, runs on one thread,
// and lets bodies sleep only if that world does.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <numbers>
#include <vector>

#include "actionnet/physics/code_path.hpp"
#include "actionnet/physics/world.hpp"

namespace actionnet::bench {

/// In pixels, seconds and radians.
struct Motion {
  double x = 0;
  double y = 0;
  double angle = 0;
  double vx = 0;
  double vy = 0;
  double spin = 0;
};

inline double from_thousandths(int64_t value) { return static_cast<double>(value) / 1000; }

inline Motion motion_of(const Body& body) {
  return {from_thousandths(body.position.x),
          from_thousandths(body.position.y),
          turn_between(Angle{}, body.angle) * std::numbers::pi / half_turn,
          from_thousandths(body.velocity.x),
          from_thousandths(body.velocity.y),
          static_cast<double>(body.spin) / radian_per_second};
}

/// Movers are numbered as in the world that it was made from.
class Engine {
 public:
  virtual ~Engine() = default;

  virtual void step() = 0;
  virtual Motion motion(size_t mover) const = 0;
  /// In px/s², for the next step.
  virtual void accelerate(size_t mover, double x, double y) = 0;
  /// Whether the segment hits anything; it finds the nearest.
  virtual bool cast_ray(Vec2 from, Vec2 to) = 0;

  /// Only the reference and Box2D 3 can tell.
  virtual bool is_asleep() const { return false; }

  // Each is false if the engine cannot do it.
  virtual bool save() { return false; }
  virtual bool restore() { return false; }
  virtual bool hash() { return false; }
};

std::unique_ptr<Engine> make_reference(const World& world);
std::unique_ptr<Engine> make_plain_reference(const World& world);
std::unique_ptr<Engine> make_chipmunk(const World& world);
std::unique_ptr<Engine> make_box2d_2(const World& world);
std::unique_ptr<Engine> make_box2d_3(const World& world);

/// For a peer: the movers, in order, then the static bodies, then the walls as boxes 100 px thick.
std::vector<Body> bodies_for_a_peer(const World& world);

// Box2D is tuned for bodies of about a metre.
inline constexpr double pixels_per_metre = 50;
inline float metres(double pixels) { return static_cast<float>(pixels / pixels_per_metre); }
inline float metres_of(int32_t length) { return metres(from_thousandths(length)); }
inline float coefficient(int32_t thousandths) {
  return static_cast<float>(from_thousandths(thousandths));
}
/// That gives a circle or a box its mass.
inline float density_of(const Body& body) {
  const float quarter = metres_of(body.shape.half.x) * metres_of(body.shape.half.y);
  return coefficient(body.mass) /
         (quarter * (body.shape.is_circle() ? std::numbers::pi_v<float> : 4.0F));
}
/// Box2D sweeps a body against other movers only if it is marked so.
inline bool is_bullet(const Body& body) { return length(body.velocity) > limits::speed / 2; }

}  // namespace actionnet::bench
