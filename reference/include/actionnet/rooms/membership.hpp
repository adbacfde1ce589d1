#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "actionnet/internal/rooms/rate_limits.hpp"
#include "actionnet/rooms/room_game.hpp"
#include "actionnet/rooms/roster.hpp"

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
  /// Internal. The game must outlive this.
  Membership(const RoomGame& game, Profile profile, RoomListeners listeners, Time now);

  /// Until this is true the rest is empty, and nothing can be sent. It stays false with a server
  /// that has no room.
  bool has_roster() const { return round_.has_value(); }
  const Roster& roster() const { return roster_; }
  /// Null until it has the roster.
  const Member* self() const { return has_roster() ? roster_.find(profile_.identity) : nullptr; }
  Round round() const { return round_.value_or(Round{}); }
  /// One that has been announced, for a countdown or for loading its level.
  std::optional<Round> next_round() const {
    return announced_.empty() ? std::nullopt : std::optional(announced_.front());
  }

  /// Give it to a new client to come back to the same seat. Its token is a secret.
  const Profile& profile() const { return profile_; }
  /// Whether this connection did so.
  bool has_returned() const { return has_returned_; }

  // Each of these is refused, and sends nothing, if it is not as declared or comes too often.
  Refusal choose(Choice choice, uint8_t option) {
    return post(letters::Choose{choice.index, option});
  }
  Refusal set_ready(bool is_ready) { return post(letters::Ready{is_ready}); }
  Refusal send(MessageId id, const Arguments& values, Identity to = Identity::server);
  /// Gives the number that its answer will have. It acts once, even across a return.
  Result<uint32_t> request(const Transaction& steps);

  // Internal: these four are for whatever connects it to the room.
  /// One that has passed `check_letter`.
  void hear(const Letter& letter);
  /// `ghost` is null until there is one.
  void update(const State* ghost, Time now);
  std::vector<Letter> outgoing;
  bool is_backed_up = false;

 private:
  Refusal post(const Letter& letter);
  void take(const auto& /*a client's*/) {}
  void take(const letters::Pass& pass);
  void take(const Member& member);
  void take(const letters::Gone& gone);
  void take(const Round& round);
  void take(const letters::Envelope& envelope);
  void take(const letters::Answers& answers);
  void report_inventories(const State& ghost);
  std::vector<BodyId> changed_inventories(const State& ghost);

  const RoomGame& game_;
  Profile profile_;
  RoomListeners listeners_;
  RateLimits rate_limits_;
  Time now_;
  Roster roster_;
  std::optional<Round> round_;
  std::deque<Round> announced_;
  bool has_returned_ = false;
  uint32_t last_request_ = 0;
  std::deque<std::pair<Tick, ItemAnswer>> held_answers_;
  std::optional<Tick> reported_;
  Values known_items_;
};

}  // namespace actionnet
