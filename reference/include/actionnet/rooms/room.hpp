#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "actionnet/internal/rooms/request_queue.hpp"
#include "actionnet/internal/rooms/rewind_buffer.hpp"
#include "actionnet/rooms/room_game.hpp"
#include "actionnet/rooms/roster.hpp"
#include "actionnet/rooms/vault.hpp"

namespace actionnet {

namespace limits {
/// The vault keeps the items of so many members whose identities the server made up, until a client
/// comes back and claims one. Past that, the oldest are dropped.
inline constexpr size_t unclaimed_identities = 1000;
}  // namespace limits

/// Internal: what a Room needs of its server.
class RoomConnections {
 public:
  virtual ~RoomConnections() = default;
  /// To one member, or to everyone but `except`.
  virtual void post(Identity to, const Letter& letter, Identity except) = 0;
  /// It has been removed: end its connection, and free its seat.
  virtual void remove_member(const Member& member, Reason reason, std::string_view text) = 0;
  /// Null if nothing is kept for it.
  virtual const RewindBuffer* past_of(Identity identity) const = 0;
};

/// The server's side of a room, with no network. It is a RoomGame's LogicHandler, so it runs in any
/// Match; with no RoomServer, each player who joins is taken for a bot that is ready.
///
/// Its calls may be made from the game's logic, or between two updates of the server.
class Room : public LogicHandler {
 public:
  /// The game must outlive this.
  explicit Room(const RoomGame& game)
      : options(game.room_options()), game_(game), logic_(game.make_room_logic()) {}

  RoomOptions options;
  /// Load it before anyone enters.
  Vault vault;
  /// Is shown each message before the game is: for a chat log, say.
  std::function<void(const Message&)> on_message;

  const Roster& roster() const { return roster_; }
  RoomLogic& logic() { return *logic_; }
  /// It is removed on the next tick, and shown `text`. False if there is no such member.
  bool kick(Identity identity, std::string_view text = {}) {
    return dismiss(identity, Reason::kicked, text);
  }
  /// It sees what is around that seat's body, as a spectator or a dead player might; with none, its
  /// own.
  void watch(Identity identity, Seat seat);

  const Round& round() const { return round_; }
  const std::optional<Round>& next_round() const { return next_round_; }
  /// [rooms.rounds] After so many ticks, at least 2. Give clients a round trip to hear of it. False
  /// if another has been announced.
  bool start_round(int32_t level, int32_t delay_ticks) {
    return announce(round_.number + 1, level, delay_ticks);
  }
  bool return_to_lobby(int32_t delay_ticks) { return announce(0, round_.level, delay_ticks); }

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
  void on_sync_test_stage(uint32_t trial) override { trial_ = trial; }
  void client_update(const GameView& predicted, const GameView& confirmed, Seat own) override {
    logic_->client_update(predicted, confirmed, own);
  }

 private:
  friend class RoomHost;

  // What the server alone knows of a member.
  struct Record {
    bool has_roster = false;
    Seat watching{};
    std::optional<packets::Goodbye> dismissal;
    RequestQueue requests;
    std::string vault_name;  // Empty unless the server made its identity up.
  };

  // room.cpp
  void add(Member member, bool has_roster);
  void change(Identity identity, const std::function<void(Member&)>& edit);
  bool dismiss(Identity identity, Reason reason, std::string_view text);
  void post(Identity to, const Letter& letter, Identity except = {});
  void hear(Identity from, const Letter& letter) { heard_.emplace_back(from, letter); }
  void take_letters(Authority& server);
  void take_message(Authority& server, Identity from, const letters::Envelope& envelope);
  void take_requests(Authority& server);
  void remove_dismissed(Authority& server);
  // keeping.cpp
  std::map<BodyId, VaultKey> keys_of_bodies(const GameView& present) const;
  void store_player_items(Authority& server, Seat seat);
  VaultKey key_of(Identity identity) const;
  void note_made_up(Identity identity);
  void note_claimed(Identity identity);
  // rounds.cpp
  bool announce(uint32_t number, int32_t level, int32_t delay_ticks);
  bool should_play(const Member& member, Tick tick) const;
  void remember_first_level(const State& state);
  void change_level(Authority& server);
  void restore_first_level(Authority& server) const;
  void begin_trial_round(Authority& server, uint32_t trial);
  void enter_new_players(Authority& server);
  void set_choices(Authority& server, const Member& member) const;
  void begin_tick(Authority& server);
  void end_tick(Authority& server);
  void retire(Authority& server, const std::vector<Member>& members);

  const RoomGame& game_;
  std::unique_ptr<RoomLogic> logic_;
  RoomConnections* connections_ = nullptr;
  Tick tick_{};
  Roster roster_;
  std::map<Identity, Record> records_;
  Round round_;
  std::optional<Round> next_round_;
  std::vector<std::pair<Identity, Letter>> heard_;
  std::map<std::string, BodyId> kept_bodies_;
  uint64_t last_made_up_ = 0;  // Its number in the vault.
  std::optional<State> first_state_;
  std::optional<uint32_t> trial_;  // That the sync test has asked for.
  bool was_level_tried_ = false;
};

}  // namespace actionnet
