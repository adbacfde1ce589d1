#pragma once

#include "adapter/layers/identities/identities_operations.hpp"
#include "generator/cases/rooms/scripted_room_clients.hpp"

namespace actionnet::kit {

/// Keys differ only in their last byte. With 0, the key is all zeros.
inline PublicKey key_numbered(uint8_t number) {
  PublicKey key;
  if (number != 0) key.bytes.fill(0xE7);
  key.bytes.back() = number;
  return key;
}

inline const Tail vouching_ticket{{2}};

/// Plays clients whose transports have proved their keys.
class KeyedClients : public ScriptedRoomClients {
 public:
  using ScriptedRoomClients::ScriptedRoomClients;

  void load(const Vault& vault, int32_t most_owners = RoomOptions{}.owners) {
    ask("identities.load", Hex{encode_vault(parlour().schema(), vault)}, most_owners);
  }
  /// A new peer with the key of that number, or with none, asks to join. Returns the peer.
  uint32_t claim(std::optional<uint8_t> key, Identity identity, const packets::Join& join = {}) {
    const uint32_t peer = new_peer(key);
    knock(peer, identity, join);
    return peer;
  }
  uint32_t new_peer(std::optional<uint8_t> key) {
    ++last_peer_;
    if (key) ask("identities.key", last_peer_, key_numbered(*key));
    return last_peer_;
  }
  uint32_t expect_admitted(std::optional<uint8_t> key, Identity identity, int seat,
                           const packets::Join& join = {}) {
    const uint32_t peer = claim(key, identity, join);
    wait(10, {{seated_in(peer, seat), fact(peer, "pass")}});
    give_receipt(peer);
    wait(40);
    return peer;
  }
  void expect_denied(std::optional<uint8_t> key, Identity identity,
                     const packets::Join& join = {}) {
    const uint32_t peer = claim(key, identity, join);
    wait(10, {{sent_away(peer, "denied")}, {fact(peer, "spawned")}});
  }
  void leave(uint32_t peer) {
    say(peer, packets::Goodbye{Reason::left});
    wait(50);
  }
  void owners() { ask("identities.owners"); }

 private:
  uint32_t last_peer_ = 1;
};

}  // namespace actionnet::kit
