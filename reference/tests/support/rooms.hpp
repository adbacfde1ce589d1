#pragma once

#include <functional>
#include <map>

#include "actionnet/games/tag.hpp"
#include "generator/scenes/parlour_scenes.hpp"
#include "support/networks.hpp"

namespace actionnet::testing {

using kit::a_sword;
using kit::coins;
using kit::parlour;
using kit::ParlourScene;

inline const Tag& tag() {
  static const Tag game;
  return game;
}

/// A game whose bots do only what a test tells them to, beside their inputs.
template <class Base>
class Scripted : public Base {
 public:
  std::function<void(Membership&, const GameView&, const Picture&)> script;
  RoomOptions options = Base::room_options();

  RoomOptions room_options() const override { return options; }
  std::unique_ptr<RoomBot> make_room_bot(uint64_t /*seed*/) const override {
    return std::make_unique<Actor>(*this);
  }

 private:
  struct Actor : RoomBot {
    explicit Actor(const Scripted& its_game) : game(its_game) {}
    void act(Membership& me, const GameView& predicted, const Picture& drawn) override {
      if (game.script && me.self() != nullptr) game.script(me, predicted, drawn);
    }
    const Scripted& game;
  };
};

/// False if it is still not so after that long.
inline bool run_until(Netsim& sim, int64_t most_us, const std::function<bool()>& is_so) {
  for (const int64_t end_us = sim.now_us() + most_us; !is_so(); sim.run_for(10 * ms)) {
    if (sim.now_us() >= end_us) return false;
  }
  return true;
}

inline void cut_off(Netsim::Player& player, bool is_cut = true) {
  player.transport.up.conditions.blackout = player.transport.down.conditions.blackout = is_cut;
}

inline SimulatedClientOptions as(uint64_t identity, const LinkConditions& link = good_link) {
  return {.link = link, .profile = {Identity{identity}}};
}

using Totals = std::map<ItemId, int64_t>;
inline void add_to(Totals& totals, const Stacks& stacks) {
  for (const Stack& stack : stacks) {
    if (stack.count != 0) totals[stack.item] += stack.count;
  }
}
inline Totals totals_in(const RoomGame& game, const State& state, const Vault& vault = {}) {
  Totals totals;
  for (const Body& body : all_bodies(state.world)) {
    add_to(totals, game.inventories().stacks_of(state, body.id));
  }
  for (const auto& [key, stacks] : vault) add_to(totals, stacks);
  return totals;
}

/// `give`s what makes a slot hold that.
inline void give_stack(ActionNetServer& server, BodyId body, int slot, Stack stack) {
  const int item =
      server.world().game().schema().room.first + limits::open_inventories + 1 + 2 * slot;
  server.give(SetVariable{static_cast<uint16_t>(item), raw(body), raw(stack.item)});
  server.give(SetVariable{static_cast<uint16_t>(item + 1), raw(body), stack.count});
}

}  // namespace actionnet::testing
