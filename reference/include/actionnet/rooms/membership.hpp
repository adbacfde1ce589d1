#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "actionnet/rooms/room_game.hpp"
#include "actionnet/rooms/roster.hpp"
#include "actionnet/wire/protocol.hpp"

namespace actionnet {

/// What a client claims about its player when it joins.
struct Profile {
  Identity identity{};       ///< If 0, the server generates an identity.
  std::string display_name;  ///< Converted to plain text, and truncated to 48 bytes.
  bool is_spectator = false;
  Bytes ticket;  ///< For `RoomLogic::admit`; at most 1024 bytes.
  // For reconnecting; see `Membership::profile`.
  Token token;
  std::vector<ItemRequest> unanswered;
};

/// Everything that has happened to inventories since the previous InventoryNews.
struct InventoryNews {
  /// Inventories changed in the ghost, opened or closed; in id order.
  std::vector<BodyId> changed;
  std::vector<ItemAnswer> answers;
};

/// These may send messages and make requests, but must not update or destroy their client.
struct RoomListeners {
  /// Called for each member of the first roster, once that roster is complete. Then called for each
  /// member that is added or changed.
  std::function<void(const Member&)> on_member;
  std::function<void(const Member&, Reason)> on_gone;
  /// Called when the ghost (the latest state that the server confirmed) reaches a round. Also
  /// called once on joining, for the current round.
  std::function<void(const Round&)> on_round;
  std::function<void(const Message&)> on_message;
  /// Called at most once in an update. The ghost already includes the reported changes.
  std::function<void(const InventoryNews&)> on_inventory;
};

/// One member's side of a room. The member may be a remote client, the hosting player or a bot.
class Membership {
 public:
  class Impl;

  Membership(const Membership&) = delete;
  Membership& operator=(const Membership&) = delete;

  /// Until this is true, the other accessors return empty values and nothing can be sent. It stays
  /// false if the server has no room.
  bool has_roster() const;
  const Roster& roster() const;
  /// Null until the roster has arrived.
  const Member* self() const;
  Round round() const;
  /// A round that is announced but has not begun. Use it for a countdown or to load the level.
  std::optional<Round> next_round() const;

  /// Pass this to a new client to reconnect to the same seat. Keep its token secret.
  const Profile& profile() const;
  /// Whether this connection resumed an earlier membership.
  bool has_returned() const;

  // Each of these fails and sends nothing if its arguments do not match the game's declarations, or
  // if it is called too often.
  Refusal choose(Choice choice, uint8_t option);
  Refusal set_ready(bool is_ready);
  Refusal send(MessageId id, const Arguments& values, Identity to = Identity::server);
  /// Returns the number that the answer will have. The request is applied once, even if the member
  /// reconnects.
  Result<uint32_t> request(const Transaction& steps);

 private:
  explicit Membership(Impl& impl) : impl_(impl) {}

  Impl& impl_;
};

}  // namespace actionnet
