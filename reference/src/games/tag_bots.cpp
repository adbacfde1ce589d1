// Both halves of a bot use only what a player could see.

#include <algorithm>
#include <utility>

#include "actionnet/games/tag.hpp"
#include "actionnet/rooms/membership.hpp"

namespace actionnet {
namespace {

// The nearest in sight of those that are wanted.
std::optional<Body> nearest_in(std::span<const Body> bodies, Vec2 from, auto is_wanted) {
  std::optional<Body> nearest;
  int64_t least = Tag::sight;
  for (const Body& body : bodies) {
    const int64_t distance = length(body.position - from);
    if (distance >= least || !is_wanted(body)) continue;
    least = distance;
    nearest = body;
  }
  return nearest;
}

std::optional<Body> body_of(const GameView& view, Seat seat) {
  const Player* player = view.player(seat);
  return player != nullptr ? view.body(player->body) : std::nullopt;
}

bool are_foes(const Tag& game, const GameView& view, const Body& self, const Body& other) {
  return other.blueprint == game.runner &&
         view.get(game.infected, other.owner) != view.get(game.infected, self.owner);
}

class TagBot : public Bot {
 public:
  TagBot(const Tag& game, Seat seat, uint64_t seed)
      : game_(game), seat_(seat), random_(seeded_random(seed)) {}

  Input think(const GameView& view) override {
    const std::optional<Body> self = body_of(view, seat_);
    if (!self) return {};
    if (--patience_ > 0) return held_;
    patience_ = random_between(random_, 6, 16);
    const bool is_stuck = held_ != Input{} && length(self->velocity) < 60 * pixel;
    if (is_stuck || !errand_ || length(*errand_ - self->position) < 60 * pixel) choose_errand();
    if (is_stuck) patience_ += 10;
    return held_ = heading((is_stuck ? *errand_ : goal_of(view, *self)) - self->position);
  }

 private:
  void choose_errand() {
    const int32_t x = random_between(random_, 0, Tag::map.x);
    errand_ = {x, random_between(random_, 0, Tag::map.y)};
  }

  Vec2 goal_of(const GameView& view, const Body& self) {
    const std::vector<Body> bodies = all_bodies(view.state().world);
    const auto foe = nearest_in(
        bodies, self.position, [&](const Body& body) { return are_foes(game_, view, self, body); });
    if (foe && view.get(game_.infected, seat_) != 0) {
      return foe->position + Vec2{foe->velocity.x / 4, foe->velocity.y / 4};
    }
    if (foe && length(foe->position - self.position) < 350 * pixel) {
      // Bending toward the middle, so as not to be cornered.
      const Vec2 middle{Tag::map.x / 2, Tag::map.y / 2};
      return self.position + along(normalise(self.position - foe->position), 300 * pixel) +
             along(normalise(middle - self.position), 200 * pixel);
    }
    const auto chest = nearest_in(bodies, self.position, [&](const Body& body) {
      return body.blueprint == game_.chest && body.id != visited_;
    });
    if (!chest) return *errand_;
    if (view.get(game_.infected, seat_) != 0 &&
        game_.inventories().count_of(view, self.id, game_.battery) > 0) {
      return *errand_;
    }
    // It lingers while its hands do their work.
    if (length(chest->position - self.position) < 50 * pixel && ++lingered_ % 4 == 0) {
      visited_ = chest->id;
    }
    return chest->position;
  }

  // The nearest of the eight ways.
  Input heading(Vec2 way) const {
    const int64_t least = std::max<int64_t>(length(way) * 3 / 8, 5 * pixel);
    const auto held_if = [least](int32_t part, Button button) {
      return part > least ? bit_of(button) : 0;
    };
    return {held_if(-way.x, game_.left) | held_if(way.x, game_.right) | held_if(-way.y, game_.up) |
            held_if(way.y, game_.down)};
  }

  const Tag& game_;
  Seat seat_;
  Random random_;
  int32_t patience_ = 0;  // Ticks until it decides again.
  Input held_;
  std::optional<Vec2> errand_;
  BodyId visited_{};
  uint32_t lingered_ = 0;
};

class TagRoomBot : public RoomBot {
 public:
  TagRoomBot(const Tag& game, uint64_t seed) : game_(game), random_(seeded_random(seed)) {}

  void act(Membership& me, const GameView& predicted, const Picture& drawn) override {
    if (me.self() == nullptr) return;
    if (!std::exchange(has_greeted_, true)) {
      me.choose(game_.colour, static_cast<uint8_t>(random_between(random_, 0, 5)));
      me.send(game_.chat, {std::string("Hello.")}, Identity::everyone);
    }
    RoomBot::act(me, predicted, drawn);
    const std::optional<Body> self = body_of(predicted, me.self()->seat);
    if (!self || predicted.get(game_.phase) != Tag::chasing) return;
    if (me.profile().unanswered.empty() && --looting_wait_ < 0) loot(me, predicted, *self);
    if (--firing_wait_ < 0) take_aim(me, predicted, drawn, *self);
  }

 private:
  void loot(Membership& me, const GameView& view, const Body& self) {
    view.for_each_body(game_.chest, [&](const Body& chest) {
      if (length(chest.position - self.position) > 60 * pixel) return;
      const Transaction steps = game_.inventories().slots_of(view, chest.id) == 0
                                    ? Transaction{ItemStep::open(chest.id)}
                                    : all_that_fits(view, chest.id, self.id);
      if (!steps.empty() && me.request(steps)) looting_wait_ = 6;
    });
  }

  Transaction all_that_fits(const GameView& view, BodyId chest, BodyId self) const {
    const Inventories inventories = game_.inventories();
    Stacks own = inventories.stacks_of(view, self);
    bool has_boots = inventories.count_of(view, self, game_.boots) > 0;
    Transaction steps;
    for (Stack stack : inventories.stacks_of(view, chest)) {
      if (stack.item == game_.boots && std::exchange(has_boots, true)) continue;
      stack.count -= inventories.pour(own, stack);
      if (stack.count > 0) steps.push_back(ItemStep::transfer(chest, self, stack));
    }
    return steps;
  }

  void take_aim(Membership& me, const GameView& view, const Picture& drawn, const Body& self) {
    if (game_.inventories().count_of(view, self.id, game_.battery) == 0) return;
    const auto foe = nearest_in(drawn.world.awake, self.position, [&](const Body& body) {
      return are_foes(game_, view, self, body) && view.get(game_.stun, body.id) == 0;
    });
    if (!foe) return;
    const auto hit = Tag::trace_zap(rays_, drawn.world, self.position, foe->position);
    if (!hit || hit->body != foe->id || hit->distance > Tag::zap_range / 2) return;
    me.send(game_.fire, Tag::shot(self.position, foe->position, drawn));
    firing_wait_ = random_between(random_, 2 * Tag::zap_wait_ticks, 4 * Tag::zap_wait_ticks);
  }

  const Tag& game_;
  Random random_;
  CollisionManager rays_;
  bool has_greeted_ = false;
  int64_t looting_wait_ = 0;
  int64_t firing_wait_ = 0;
};

}  // namespace

std::unique_ptr<Bot> Tag::make_bot(Seat seat, uint64_t seed) const {
  return std::make_unique<TagBot>(*this, seat, seed);
}

std::unique_ptr<RoomBot> Tag::make_room_bot(uint64_t seed) const {
  return std::make_unique<TagRoomBot>(*this, seed);
}

}  // namespace actionnet
