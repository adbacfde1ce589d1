#pragma once

#include "support/rooms.hpp"

namespace actionnet::testing {

/// Everyone stands still by one crate, whose items outlast its level. Each request ends with a step
/// that does nothing but carry a serial number.
class Market : public Scripted<Parlour> {
 public:
  mutable std::map<BodyId, int> carried_out;

  std::unique_ptr<Bot> make_bot(Seat /*seat*/, uint64_t /*seed*/) const override {
    struct Idler : Bot {
      Input think(const GameView& /*view*/) override { return {}; }
    };
    return std::make_unique<Idler>();
  }
  std::unique_ptr<RoomLogic> make_room_logic() const override {
    return std::make_unique<Keeper>(*this);
  }

 private:
  struct Keeper : RoomLogic {
    explicit Keeper(const Market& its_game) : game(its_game) {}
    void build_level(Room& room, Authority& server, int32_t /*level*/) override {
      const BodyId stall = server.spawn({game.crate, Seat::none, kit::px(100, 200)});
      game.inventories().set_slots(server, stall, 3);
      room.keep_in_vault(server, "stall", stall);
    }
    void entered(Room& /*room*/, Authority& server, const Member& member) override {
      const BodyId body = server.player(member.seat)->body;
      // Now and then too few for what it brings.
      game.inventories().set_slots(server, body, server.random(2, 3));
      const Vec2 way = along(rotation(degrees(90 * raw(member.seat))), kit::px(25));
      server.apply(Teleport{body, kit::px(100, 200) + way});
    }
    bool allows(const GameView& view, Seat seat, const Transaction& steps) override {
      ++game.carried_out[steps[steps.size() - 1].body];
      return is_ordinary(view, seat, steps);
    }
    const Market& game;
  };
};

}  // namespace actionnet::testing
