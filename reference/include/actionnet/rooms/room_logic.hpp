#pragma once

// What a game does in its room. None of it is rolled back, so it may keep what it likes.

#include <cstdint>
#include <span>
#include <string>

#include "actionnet/net/outbox.hpp"
#include "actionnet/rooms/inventory.hpp"
#include "actionnet/rooms/message.hpp"

namespace actionnet {

class Membership;
class Room;

struct RoomOptions {
  bool has_lobby = false;     ///< Players wait for `start_round`. Otherwise they enter at once.
  bool admits_late = true;    ///< Otherwise one who comes during a round waits for the next.
  int32_t grace_ms = 60'000;  ///< How long one who drops keeps its seat, to half an hour.
  int32_t spectators = 16;
  int32_t rewind_ms =
      500;  ///< How far back a shot may claim, to 2000. It is read as the server opens.
};

/// One who asks to join, and is not coming back with a token.
struct Applicant {
  Identity identity{};  ///< As it claims, or 0 for any. `admit` may change this and the name.
  std::string display_name;
  bool is_spectator = false;
  bool is_guest = false;  ///< A client with no rooms, such as a load test. It has no ticket.
  Origin origin{};
  Bytes ticket;
  PeerId peer{};  ///< By which the transport can say more of it, such as its address.
};

struct Admission {
  enum class Verdict : uint8_t {
    admitted,
    denied,
    undecided,  ///< It asks again many times a second, and gives up after five seconds.
  };
  Verdict verdict{};
  std::string text;  ///< For one who is denied.
};

/// [rooms.rounds] gives the order in which these are called in a tick.
class RoomLogic {
 public:
  virtual ~RoomLogic() = default;

  virtual Admission admit(const Room& /*room*/, Applicant& /*applicant*/) { return {}; }
  /// When a round begins on another level. Every body that has no owner has just been despawned.
  /// If it spawns nothing for level 0, those of the first state come back, with new ids.
  virtual void build_level(Room& /*room*/, Authority& /*server*/, int32_t /*level*/) {}
  /// Its player has joined, and its choices are set. Its items come back from the vault next, so
  /// give its body slots here at the latest.
  virtual void entered(Room& /*room*/, Authority& /*server*/, const Member& /*member*/) {}
  virtual void begin_round(Room& /*room*/, Authority& /*server*/) {}
  /// Its player leaves on the next tick. What its body still holds after this goes to the vault.
  virtual void retiring(Room& /*room*/, Authority& /*server*/, const Member& /*member*/) {}

  /// Every member's message, whoever it is for. False keeps it from being passed on.
  virtual bool on_message(Room& /*room*/, Authority& /*server*/, const Message& /*message*/) {
    return true;
  }
  /// [rooms.requests] Allow `add` and `remove` only in a transaction that you know, such as a
  /// recipe.
  virtual bool allows(const GameView& view, Seat seat, const Transaction& steps) {
    return is_ordinary(view, seat, steps);
  }

  // As in LogicHandler.
  virtual void server_tick(Room& /*room*/, Authority& /*server*/,
                           std::span<const Event> /*events*/) {}
  virtual void client_update(const GameView& /*predicted*/, const GameView& /*confirmed*/,
                             Seat /*own*/) {}
};

/// The part of a bot that chooses, talks and handles items.
class RoomBot {
 public:
  virtual ~RoomBot() = default;
  /// About once a tick, with what a player would have: its predicted view, and what it has drawn.
  virtual void act(Membership& me, const GameView& predicted, const Picture& drawn);

 private:
  Tick said_ready_{};
};

}  // namespace actionnet
