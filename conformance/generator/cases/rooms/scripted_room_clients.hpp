#pragma once

// What the conversations with a room's server share.

#include "generator/cases/rooms/room_conversation.hpp"

namespace actionnet::kit {

inline constexpr uint32_t room_challenge = 0xC0FFEE42;
inline constexpr Token issued{room_challenge, room_challenge};

/// Plays the clients. Ann is usually peer 2 in seat 1, and Bob peer 3 in seat 2.
class ScriptedRoomClients : public RoomConversation {
 public:
  explicit ScriptedRoomClients(Recorder& recorder, const RoomSetup& setup = {},
                               const State& start = *start_match(parlour()))
      : ScriptedRoomClients(recorder, parlour(), Replication::state, setup, start) {}
  ScriptedRoomClients(Recorder& recorder, const Parlour& game, Replication replication,
                      const RoomSetup& setup, const State& start)
      : RoomConversation(recorder, Time{UINT32_MAX - 150'000}, game), schema_(game.schema()) {
    open("rooms.server", {}, hex_of(start), ServerSetup{replication, 2, room_challenge}, setup);
  }

  void greet(uint32_t peer, uint32_t offered = rooms_extension.bit) {
    say(peer, packets::Hello{.features = offered, .schema = hash_schema(schema_)});
  }
  void knock(uint32_t peer, Identity identity, packets::Join join = {}) {
    greet(peer);
    join.challenge = room_challenge;
    join.identity = identity;
    say_in_room(peer, join);
  }
  void enter(uint32_t peer, Identity identity, const packets::Join& join = {}) {
    knock(peer, identity, join);
    wait(10, {{fact(peer, "pass")}});
    give_receipt(peer);
    wait(30);
  }
  void enter_both() {
    enter(2, ann);
    enter(3, bob);
  }
  /// So many go by that a bucket of each message is full.
  void settle() { wait(2100); }

 private:
  const Schema& schema_;
};

inline Tick tick_in(const Json& report) { return Tick{report["tick"].get<uint32_t>()}; }

/// It has loaded, and holds that input from three ticks on.
inline void load_and_hold(ScriptedRoomClients& visitors, uint32_t peer, Tick loaded,
                          const Input& input) {
  visitors.say(peer, packets::Progress{loaded, 0, 1});
  const Tick now = tick_in(visitors.wait(10));
  BitWriter bits;
  write_inputs(bits, parlour().schema(), {input});
  visitors.say(peer,
               packets::Inputs{1, shorten(loaded), shorten(tick_after(now, 3)), 1, {bits.bytes()}});
}

/// Gives the tick of its whole snapshot.
inline Tick enter_at(ScriptedRoomClients& visitors, uint32_t peer, Identity identity,
                     const packets::Join& join = {}) {
  visitors.knock(peer, identity, join);
  const Tick first = tick_after(tick_in(visitors.wait(10)));
  visitors.give_receipt(peer);
  visitors.wait(30, {{fact(peer, "state", {{"tick", raw(first)}, {"baseline", "none"}})}});
  return first;
}

inline void give_stacks(ScriptedRoomClients& visitors, BodyId body, const Stacks& stacks) {
  int variable = parlour().schema().room.first + limits::open_inventories;
  for (const Stack& stack : stacks) {
    for (const int32_t value : {int32_t{raw(stack.item)}, stack.count}) {
      visitors.ask("net.give",
                   Command{SetVariable{static_cast<uint16_t>(++variable), raw(body), value}});
    }
  }
}

inline Json sent_away(uint32_t peer, const char* reason) {
  return fact(peer, "goodbye", {{"reason", reason}});
}
inline Json member_for(uint32_t peer, Identity identity, Json fields = Json::object()) {
  fields["identity"] = to_json(identity);
  return fact(peer, "member", fields);
}
inline Json seated_in(uint32_t peer, int seat) { return fact(peer, "spawned", {{"seat", seat}}); }

/// Both stand by the crate of level 1, which has one sword.
inline constexpr BodyId the_crate{10};
inline void gather_at_the_crate(ScriptedRoomClients& visitors) {
  visitors.enter_both();
  visitors.ask("rooms.start_round", 1, 2);
  visitors.wait(50);
  const auto slots = static_cast<uint16_t>(parlour().schema().room.first + 4);
  for (const Command& command :
       {Command{Teleport{first_pawn, px(52, 20)}},
        {Teleport{second_pawn, px(20, 52)}},
        {SetVariable{static_cast<uint16_t>(slots + 1), raw(the_crate), 2}},
        {SetVariable{static_cast<uint16_t>(slots + 2), raw(the_crate), 1}}}) {
    visitors.ask("net.give", command);
  }
  visitors.wait(50);
}

inline ItemRequest taking_the_sword(uint32_t number, BodyId pawn) {
  return {number, {ItemStep::open(the_crate), ItemStep::transfer(the_crate, pawn, a_sword())}};
}

}  // namespace actionnet::kit
