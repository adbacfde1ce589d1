#include "quality.hpp"

#include <algorithm>
#include <cmath>

#include "actionnet/internal/physics/body_math.hpp"
#include "actionnet/internal/physics/bounds_tree.hpp"
#include "actionnet/internal/physics/manifold.hpp"

namespace actionnet::bench {
namespace {

double energy_of(const Body& body, const Motion& motion) {
  const double radius = from_thousandths(outer_radius(body.shape));
  const double turning = std::pow(motion.spin * radius, 2) / turn_factor(body);
  return body.mass * (motion.vx * motion.vx + motion.vy * motion.vy + turning);
}

Placed placed_as(const Body& body, const Motion& motion) {
  const auto units = [](double pixels) {
    return clamp_to(std::llround(pixels * pixel), limits::position);
  };
  return place(body.shape, {units(motion.x), units(motion.y)},
               turned(Angle{}, std::llround(motion.angle / std::numbers::pi * half_turn)));
}

double deepest_overlap(const std::vector<Placed>& shapes, size_t movers) {
  const auto bounds_of = [](const Placed& shape) {
    return grown({shape.centre, shape.centre}, upright_extents(shape));
  };
  BoundsTree tree;
  for (uint32_t i = 0; i < shapes.size(); ++i) tree.add(bounds_of(shapes[i]), i);
  tree.build();
  int32_t deepest = 0;
  for (uint32_t i = 0; i < movers; ++i) {
    tree.each_overlapping(bounds_of(shapes[i]), [&](uint32_t other) {
      if (other > i) deepest = std::max(deepest, -collide(shapes[other], shapes[i]).separation);
    });
  }
  return from_thousandths(deepest);
}

}  // namespace

Quality quality_of(const Engine& engine, const World& start) {
  Quality quality;
  std::vector<Placed> shapes;
  double energy_then = 0;
  double energy_now = 0;
  for (size_t i = 0; i < start.awake.size(); ++i) {
    const Body& body = start.awake[i];
    const Motion now = engine.motion(i);
    energy_then += energy_of(body, motion_of(body));
    energy_now += energy_of(body, now);
    quality.drift_px = std::max(quality.drift_px, std::abs(now.x - motion_of(body).x));
    shapes.push_back(placed_as(body, now));
  }
  for (const Body& body : start.statics.all()) shapes.push_back(place(body));
  for (const Body& wall : walls_of(start.settings)) shapes.push_back(place(wall));
  quality.overlap_px = deepest_overlap(shapes, start.awake.size());
  if (energy_then > 0) quality.energy_percent = 100 * energy_now / energy_then;
  return quality;
}

}  // namespace actionnet::bench
