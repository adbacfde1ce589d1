// [rooms.near]

#include "actionnet/internal/rooms/interest.hpp"

namespace actionnet {
namespace {

bool is_close(Vec2 centre, Vec2 extents, int64_t distance, Vec2 point) {
  const auto outside = [](int64_t apart, int64_t extent) {
    return std::max<int64_t>(static_cast<int64_t>(magnitude(apart)) - extent, 0);
  };
  const int64_t dx = outside(int64_t{point.x} - centre.x, extents.x);
  const int64_t dy = outside(int64_t{point.y} - centre.y, extents.y);
  return dx <= distance && dy <= distance && dx * dx + dy * dy <= distance * distance;
}

}  // namespace

bool is_within(const Body& body, int32_t distance, Vec2 point) {
  return is_close(body.position, upright_extents(place(body)), distance, point);
}

Visibility::Visibility(const RoomGame& game, const State& state, Viewer viewer)
    : game_(game), state_(state), seat_(viewer.seat) {
  const Player* player =
      find_player(state, viewer.watching != Seat::none ? viewer.watching : seat_);
  if (const Body* body = player != nullptr ? find_body(state.world, player->body) : nullptr) {
    viewpoint_ = body->position;
  }
}

bool Visibility::shows(const Body& body, bool was_shown) const {
  const Audience audience = audience_of(game_.schema(), Subject::blueprint, raw(body.blueprint));
  if (audience == Audience::server) return false;
  if (audience == Audience::everyone || is_own(body.owner)) return true;
  if (audience == Audience::owner) return false;
  const RoomSettings& room = game_.schema().room;
  const bool is_near =
      room.radius == 0 ||
      (viewpoint_ && is_within(body, room.radius + (was_shown ? room.margin : 0), *viewpoint_));
  return audience == Audience::custom ? game_.shows_body(state_, seat_, body, is_near) : is_near;
}

bool Visibility::shows(const Effect& effect) const {
  const Audience audience = audience_of(game_.schema(), Subject::effect, raw(effect.kind));
  if (audience == Audience::server || audience == Audience::everyone) {
    return audience == Audience::everyone;
  }
  if (audience == Audience::owner) return is_own(seat_numbered(effect.key));
  const int32_t radius = game_.schema().room.radius;
  const bool is_near =
      radius == 0 || (viewpoint_ && is_close(effect.position, {}, radius, *viewpoint_));
  return audience == Audience::custom ? game_.shows_effect(state_, seat_, effect, is_near)
                                      : is_near;
}

}  // namespace actionnet
