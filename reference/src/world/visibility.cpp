// [rooms.near]

#include <algorithm>

#include "actionnet/internal/world/solver.hpp"
#include "actionnet/internal/world/visibility.hpp"

namespace actionnet {

bool is_close(Vec2 centre, Vec2 extents, int64_t distance, Vec2 point) {
  const auto outside = [](int64_t apart, int64_t extent) {
    return std::max<int64_t>(static_cast<int64_t>(magnitude(apart)) - extent, 0);
  };
  const int64_t dx = outside(int64_t{point.x} - centre.x, extents.x);
  const int64_t dy = outside(int64_t{point.y} - centre.y, extents.y);
  return dx <= distance && dy <= distance && dx * dx + dy * dy <= distance * distance;
}

Visibility::Visibility(const Schema& schema, const State& state, Viewer viewer)
    : schema_(schema), world_(state.world), seat_(viewer.seat) {
  const Seat followed = viewer.watching != Seat::none ? viewer.watching : seat_;
  for (const Solver* solver : schema.solvers) {
    if (!viewpoint_) viewpoint_ = solver->viewpoint_of(state, followed);
  }
}

bool Visibility::is_near(Vec2 point) const {
  const int32_t radius = schema_.room.radius;
  return radius == 0 || (viewpoint_ && is_close(point, {}, radius, *viewpoint_));
}

bool Visibility::shows(const Effect& effect) const {
  const Audience audience = audience_of(schema_, Subject::effect, raw(effect.kind));
  if (audience == Audience::server || audience == Audience::everyone) {
    return audience == Audience::everyone;
  }
  if (audience == Audience::owner) return is_own(seat_numbered(effect.key));
  const bool is_heard = is_near(effect.position);
  return audience == Audience::custom ? custom_shows(effect, is_heard) : is_heard;
}

}  // namespace actionnet
