#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "actionnet/rooms/room_game.hpp"
#include "actionnet/rooms/roster.hpp"
#include "actionnet/rooms/vault.hpp"

namespace actionnet {

namespace limits {
/// The vault keeps items for at most this many server-generated identities that no client has yet
/// returned to claim. Beyond this limit, the oldest are dropped.
inline constexpr size_t unclaimed_identities = 1000;
}  // namespace limits

/// The server's side of a room, without a network. It is the LogicHandler of a RoomGame, so it runs
/// in any Match. Without a RoomServer, each player who joins is treated as a bot that is ready.
///
/// Call its methods from the game's logic, or between two updates of the server.
class Room : public LogicHandler {
 public:
  struct Impl;

  /// The game must outlive this object.
  explicit Room(const RoomGame& game);
  ~Room() override;

  RoomOptions options;
  /// Stores items outside the match, and the owners of identities. Load it before any member joins.
  Vault vault;
  /// Called with each message before the game receives it, for example to keep a chat log.
  std::function<void(const Message&)> on_message;

  const Roster& roster() const;
  RoomLogic& logic();
  /// Removes the member on the next tick, and sends it `text`. Returns false if there is no such
  /// member.
  bool kick(Identity identity, std::string_view text = {});
  /// Makes the member see the area around the body of `seat`, as a spectator or a dead player
  /// might. With `Seat::none`, the member sees the area around its own body.
  void watch(Identity identity, Seat seat);

  const Round& round() const;
  const std::optional<Round>& next_round() const;
  /// [rooms.rounds] The round begins after `delay_ticks`, which is clamped to at least 2. Allow a
  /// round trip for clients to learn of it. Returns false if another round is already announced.
  bool start_round(int32_t level, int32_t delay_ticks);
  bool return_to_lobby(int32_t delay_ticks);

  Refusal send(MessageId id, const Arguments& values, Identity to = Identity::everyone);

  /// [rooms.rewind] The world as the member drew it, without the member's own moving bodies.
  /// Returns the present world if the member has no delay, or if the game has no message with a
  /// moment field.
  Rewound as_seen_by(Identity identity, const Moment& moment, const GameView& present) const;

  /// Moves the items stored under `name` from the vault to the body now. They return to the vault
  /// under that name when the body's level ends or its owner leaves. Fails if `name` exceeds 64
  /// bytes.
  Refusal keep_in_vault(Authority& server, const std::string& name, BodyId body);
  /// Moves the items of a player's body, or of a body passed to `keep_in_vault`, to the vault. Call
  /// it before despawning the body, which destroys its items. Returns false for any other body.
  bool put_in_vault(Authority& server, BodyId body);
  /// The data to save: the vault, plus the items in players' bodies and in bodies passed to
  /// `keep_in_vault`. All of it is from one tick, so no item appears twice.
  Vault all_inventories(const GameView& present) const;

  void server_tick(Authority& server, std::span<const Event> events) override;
  void on_sync_test_stage(uint32_t stage) override;
  void client_update(const GameView& predicted, const GameView& confirmed, Seat own) override;

 private:
  std::unique_ptr<Impl> impl_;
};

}  // namespace actionnet
