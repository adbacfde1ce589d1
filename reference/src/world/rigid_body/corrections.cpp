// [rooms.corrections]

#include "actionnet/internal/world/rigid_body/corrections.hpp"
#include "actionnet/internal/world/rigid_body/body_blend.hpp"

#include <algorithm>

namespace actionnet {
namespace {

constexpr uint64_t longest_offset = 200 * pixel;
constexpr int64_t fading_us = 80'000;

bool is_nothing(const Offset& offset) { return offset.position == Vec2{} && offset.turn == 0; }

}  // namespace

Offset Corrections::offset_of(BodyId id) const {
  const auto found = std::partition_point(offsets_.begin(), offsets_.end(),
                                          [id](const Offset& offset) { return offset.id < id; });
  return found != offsets_.end() && found->id == id ? *found : Offset{id};
}

void Corrections::correct(const State& before, const State& after) {
  next_.clear();
  for_each_mover_of(after.world, before.world, [&](const Body& body, const Body* was) {
    if (was == nullptr) return;
    const Offset old = offset_of(body.id);
    const WideVec2 position = widen(old.position) + widen(was->position) - widen(body.position);
    if (std::max(magnitude(position.x), magnitude(position.y)) > longest_offset) return;
    const Offset offset{body.id, narrow(position),
                        turn_between(body.angle, turned(was->angle, old.turn))};
    if (!is_nothing(offset)) next_.push_back(offset);
  });
  offsets_.swap(next_);
}

void Corrections::forget_replaced(const State& before, const State& after) {
  std::erase_if(offsets_, [&](const Offset& offset) {
    const Body* was = find_body(before.world, offset.id);
    const Body* body = find_body(after.world, offset.id);
    return was == nullptr || body == nullptr || was->owner != body->owner ||
           was->blueprint != body->blueprint;
  });
}

void Corrections::cut(const State& earlier, const State& later) {
  std::erase_if(offsets_, [&](const Offset& offset) {
    const Body* was = find_body(earlier.world, offset.id);
    const Body* body = find_body(later.world, offset.id);
    return was != nullptr && body != nullptr && !is_static(*was) && !is_static(*body) &&
           was_teleported(*was, *body, ticks_between(earlier.tick, later.tick),
                          tick_rate_of(later));
  });
}

void Corrections::fade(int32_t elapsed_us) {
  for (Offset& offset : offsets_) {
    for (int32_t* number : {&offset.position.x, &offset.position.y, &offset.turn}) {
      *number = narrow(div_trunc(*number * fading_us, fading_us + std::max(elapsed_us, 0)));
    }
  }
  std::erase_if(offsets_, is_nothing);
}

void Corrections::apply(Body& body) const {
  const Offset offset = offset_of(body.id);
  const Vec2 drawn = body.position + offset.position;
  body.position = {clamp_to(drawn.x, limits::position), clamp_to(drawn.y, limits::position)};
  body.angle = turned(body.angle, offset.turn);
}

}  // namespace actionnet
