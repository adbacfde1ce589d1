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

/// Who a player says that it is.
struct Profile {
  Identity identity{};       ///< With 0 the server makes one up.
  std::string display_name;  ///< It is made plain, and cut to 48 bytes.
  bool is_spectator = false;
  Bytes ticket;  ///< For `RoomLogic::admit`; at most 1024 bytes.
  // For coming back; see `Membership::profile`.
  Token token;
  std::vector<ItemRequest> unanswered;
};

/// All that has happened to inventories since the last.
struct InventoryNews {
  std::vector<BodyId> changed;  ///< In the ghost, or opened or closed; in id order.
  std::vector<ItemAnswer> answers;
};

/// They may send and request, but must not update or destroy their client.
struct RoomListeners {
  /// For each member of the first roster, once all of it is there; and then for each that is added
  /// or changes.
  std::function<void(const Member&)> on_member;
  std::function<void(const Member&, Reason)> on_gone;
  /// When the ghost reaches it; and once for the round that was in force on joining.
  std::function<void(const Round&)> on_round;
  std::function<void(const Message&)> on_message;
  /// At most once for each new ghost, which already shows what it tells of.
  std::function<void(const InventoryNews&)> on_inventory;
};

/// One member's side of a room, whether it is across a network, is hosting, or is a bot.
class Membership {
 public:
  class Impl;

  Membership(const Membership&) = delete;
  Membership& operator=(const Membership&) = delete;

  /// Until this is true the rest is empty, and nothing can be sent. It stays false with a server
  /// that has no room.
  bool has_roster() const;
  const Roster& roster() const;
  /// Null until it has the roster.
  const Member* self() const;
  Round round() const;
  /// One that has been announced, for a countdown or for loading its level.
  std::optional<Round> next_round() const;

  /// Give it to a new client to come back to the same seat. Its token is a secret.
  const Profile& profile() const;
  /// Whether this connection did so.
  bool has_returned() const;

  // Each of these is refused, and sends nothing, if it is not as declared or comes too often.
  Refusal choose(Choice choice, uint8_t option);
  Refusal set_ready(bool is_ready);
  Refusal send(MessageId id, const Arguments& values, Identity to = Identity::server);
  /// Gives the number that its answer will have. It acts once, even across a return.
  Result<uint32_t> request(const Transaction& steps);

 private:
  explicit Membership(Impl& impl) : impl_(impl) {}

  Impl& impl_;
};

}  // namespace actionnet
