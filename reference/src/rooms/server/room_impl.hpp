#pragma once

#include <map>

#include "actionnet/internal/rooms/request_queue.hpp"
#include "actionnet/internal/rooms/requests.hpp"
#include "actionnet/internal/rooms/rewind_buffer.hpp"
#include "actionnet/rooms/room.hpp"

namespace actionnet {

/// What a Room needs of its server.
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

/// A Room's members, rounds and vault. RoomHost connects it to a server.
struct Room::Impl {
  Impl(Room& room, const RoomGame& game)
      : room_(room), game_(game), logic_(game.make_room_logic()) {}

  static Impl& of(const Room& room) { return *room.impl_; }

  // What the server alone knows of a member.
  struct Record {
    bool has_roster = false;
    Seat watching{};
    std::optional<packets::Goodbye> dismissal;
    RequestQueue requests;
    std::string vault_name;       // Empty unless the server made its identity up.
    bool is_first_owner = false;  // Its identity had no owner when it joined, and has one now.
  };

  // room.cpp
  void server_tick(Authority& server, std::span<const Event> events);
  void add(Member member, bool has_roster);
  void change(Identity identity, const std::function<void(Member&)>& edit);
  bool dismiss(Identity identity, Reason reason, std::string_view text);
  void post(Identity to, const Letter& letter, Identity except = {});
  // [rooms.rounds]
  void hear(Identity from, const Letter& letter) { heard_.emplace_back(from, letter); }
  void take_letters(Authority& server);
  void take_message(Authority& server, Identity from, const letters::Envelope& envelope);
  void take_requests(Authority& server);
  void remove_dismissed(Authority& server);
  // room_vault.cpp
  Refusal keep_in_vault(Authority& server, const std::string& name, BodyId body);
  bool put_in_vault(Authority& server, BodyId body);
  std::map<BodyId, VaultKey> keys_of_bodies(const GameView& present) const;
  void store_player_items(Authority& server, Seat seat);
  VaultKey key_of(Identity identity) const;
  void note_made_up(Identity identity);
  void note_claimed(Identity identity);
  void set_owner(Identity identity, const PublicKey& key);
  void release_owner(Identity identity);
  // rounds.cpp
  bool announce(uint32_t number, int32_t level, int32_t delay_ticks);
  bool should_play(const Member& member, Tick tick) const;
  void remember_first_level(const State& state);
  void change_level(Authority& server);
  bool build_level(Authority& server, int32_t level);
  void restore_first_level(Authority& server) const;
  void begin_trial_round(Authority& server, uint32_t trial);
  void enter_new_players(Authority& server);
  void set_choices(Authority& server, const Member& member) const;
  void begin_tick(Authority& server);
  void end_tick(Authority& server);
  void retire(Authority& server, const std::vector<Member>& members);

  Room& room_;
  const RoomGame& game_;
  std::unique_ptr<RoomLogic> logic_;
  RoomConnections* connections_ = nullptr;  // Null with no server.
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
