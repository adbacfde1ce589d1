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
/// The vault keeps the items of so many members whose identities the server made up, until a client
/// comes back and claims one. Past that, the oldest are dropped.
inline constexpr size_t unclaimed_identities = 1000;
}  // namespace limits

/// The server's side of a room, with no network. It is a RoomGame's LogicHandler, so it runs in any
/// Match; with no RoomServer, each player who joins is taken for a bot that is ready.
///
/// Its calls may be made from the game's logic, or between two updates of the server.
class Room : public LogicHandler {
 public:
  struct Impl;

  /// The game must outlive this.
  explicit Room(const RoomGame& game);
  ~Room() override;

  RoomOptions options;
  /// Load it before anyone enters.
  Vault vault;
  /// Is shown each message before the game is: for a chat log, say.
  std::function<void(const Message&)> on_message;

  const Roster& roster() const;
  RoomLogic& logic();
  /// It is removed on the next tick, and shown `text`. False if there is no such member.
  bool kick(Identity identity, std::string_view text = {});
  /// It sees what is around that seat's body, as a spectator or a dead player might; with none, its
  /// own.
  void watch(Identity identity, Seat seat);

  const Round& round() const;
  const std::optional<Round>& next_round() const;
  /// [rooms.rounds] After so many ticks, at least 2. Give clients a round trip to hear of it. False
  /// if another has been announced.
  bool start_round(int32_t level, int32_t delay_ticks);
  bool return_to_lobby(int32_t delay_ticks);

  Refusal send(MessageId id, const Arguments& values, Identity to = Identity::everyone);

  /// [rooms.rewind] The world as that member drew it, without its own movers. It is the present for
  /// one who has no delay, and in a game that has no message with a moment.
  Rewound as_seen_by(Identity identity, const Moment& moment, const GameView& present) const;

  /// The body's items come from the vault now, and go back under that name when its level ends or
  /// its owner leaves. A name of over 64 bytes is refused.
  Refusal keep_in_vault(Authority& server, const std::string& name, BodyId body);
  /// Moves the items of such a body, or of a player's, to the vault: despawning destroys what a
  /// body holds. False for any other body.
  bool put_in_vault(Authority& server, BodyId body);
  /// The vault, with all that is in the players' bodies and in those: what to save. It is of one
  /// tick, so no item is in it twice.
  Vault all_inventories(const GameView& present) const;

  void server_tick(Authority& server, std::span<const Event> events) override;
  void on_sync_test_stage(uint32_t stage) override;
  void client_update(const GameView& predicted, const GameView& confirmed, Seat own) override;

 private:
  std::unique_ptr<Impl> impl_;
};

}  // namespace actionnet
