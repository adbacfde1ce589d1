#pragma once

// What the conversations with a room's client share.

#include "actionnet/internal/wire/snapshot.hpp"
#include "generator/cases/rooms/room_conversation.hpp"

namespace actionnet::kit {

inline constexpr Token anns_token{0x1122334455667788, 0x8899AABBCCDDEEFF};
inline const Member ann_in_seat{ann, "Zoë", one, true, false, false, false, {uint8_t{0}}};
inline const Member bob_in_seat{bob, "Bob", two, true, false, true, false, {uint8_t{2}}};

/// Plays the server, to Ann. Its states are all one scene, from tick 1000.
class ScriptedRoomServer : public RoomConversation {
 public:
  explicit ScriptedRoomServer(Recorder& recorder, const JoinSetup& join = {ann})
      : RoomConversation(recorder, Time{UINT32_MAX - 350'000}) {
    open("rooms.client", {}, join);
  }

  void welcome(uint32_t offered, const Rules& rules = {}) {
    wait(300, {{fact(1, "hello", {{"features", rooms_extension.bit}}),
                fact(1, "ping", {{"sequence", 5}})}});
    say(1, packets::Welcome{.features = offered, .challenge = 0xFEEDC0DE});
    for (uint16_t heard = 0; heard < 5; ++heard) say(1, packets::Pong{heard, heard, Tick{1000}});
    wait(100, rules);
  }
  void seat() {
    welcome(rooms_extension.bit);
    say(1, packets::Spawned{one});
  }
  void let_in() {
    seat();
    post(1, {letters::Pass{ann, anns_token, 40}, bob_in_seat, ann_in_seat, Round{}});
    show(1000);
    wait(1100);
  }
  void show(uint32_t tick) {
    ParlourScene scene;
    scene.state.tick = Tick{tick};
    BitWriter bits;
    write_snapshot(bits, nullptr, scene.state, hash_state(scene.state), {});
    say(1, packets::Snapshot{Tick{tick}, 0, 0, 1, {bits.bytes()}});
  }
  void wait_for_news(const Rules& rules = {}) {
    wait(10, rules);
    news();
  }
};

}  // namespace actionnet::kit
