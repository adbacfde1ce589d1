#include "actionnet/internal/rooms/requests.hpp"

#include <algorithm>

#include "actionnet/internal/math/hash.hpp"
#include "actionnet/internal/rooms/interest.hpp"
#include "actionnet/internal/rooms/inventory_variables.hpp"
#include "actionnet/internal/world/rigid_body/body_interest.hpp"

namespace actionnet {

bool is_in_reach(const RoomGame& game, const GameView& view, Seat seat, BodyId body) {
  const RoomVisibility visibility(game, view.state(), {seat});
  const std::optional<Body> found = view.body(body);
  return found && visibility.viewpoint() &&
         is_within(view.state().world, *found, game.schema().room.reach, *visibility.viewpoint()) &&
         game.inventories().slots_of(view, body) > 0 && is_visible(*found, visibility, false);
}

// [rooms.requests]
bool is_ordinary(const GameView& view, Seat seat, const Transaction& steps) {
  return std::none_of(steps.begin(), steps.end(), [&](const ItemStep& step) {
    if (step.action != Action::open) return step.action <= Action::remove;
    const Seat owner = view.body(step.body).value_or(Body{}).owner;
    return owner != Seat::none && owner != seat;
  });
}

Settlement carry_out_request(const RoomGame& game, Controls& controls, Seat seat,
                             const Transaction& steps, const std::function<bool()>& is_allowed) {
  if (controls.player(seat) == nullptr) return {Outcome::no_access};
  const Access access{seat, [&](BodyId body) { return is_in_reach(game, controls, seat, body); }};
  for (size_t i = 0; i < steps.size(); ++i) {
    if (steps[i].action == Action::open && !access.is_in_reach(steps[i].body)) {
      return {Outcome::out_of_reach, static_cast<uint8_t>(i)};
    }
  }
  if (!is_allowed()) return {Outcome::forbidden};
  return game.inventories().transact(controls, steps, &access);
}

void close_what_is_out_of_reach(const RoomGame& game, Controls& controls) {
  const Inventories inventories = game.inventories();
  if (game.schema().room.slots == 0) return;
  for (const Player& player : controls.players()) {
    Inventories::OpenBodies open = inventories.open_by(controls, player.seat);
    for (BodyId& body : open) {
      if (body != BodyId::none && !is_in_reach(game, controls, player.seat, body)) {
        body = BodyId::none;
      }
    }
    write_open_bodies(inventories, controls, player.seat, open);
  }
}

uint64_t turn_of(Seat seat, Tick tick) {
  ShortList<uint8_t, 5> bytes;
  write_value(bytes, tick);
  write_value(bytes, seat);
  return uint64_t{xxhash32({bytes.begin(), bytes.size()})} << 8 | raw(seat);
}

}  // namespace actionnet
