#pragma once

// A game's code for its room. None of it is rolled back, so it may keep any data of its own.

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "actionnet/net/outbox.hpp"
#include "actionnet/net/public_key.hpp"
#include "actionnet/rooms/inventory.hpp"
#include "actionnet/rooms/message.hpp"

namespace actionnet {

class Membership;
class Room;

struct RoomOptions {
  bool has_lobby = false;     ///< Players wait for `start_round`. Otherwise they enter at once.
  bool admits_late = true;    ///< If false, a player who joins mid-round waits for the next.
  int32_t grace_ms = 60'000;  ///< How long a dropped member keeps its seat; at most 30 minutes.
  int32_t spectators = 16;
  /// How far back lag compensation may rewind, up to 2000. Read once, when the server opens.
  int32_t rewind_ms = 500;
  /// [identities.owners] Beyond this many owners of identities, a new one is remembered only if its
  /// player leaves items.
  int32_t owners = 100'000;
};

/// A client that asks to join, and is not reconnecting with a token.
struct Applicant {
  /// The claimed identity, or 0 for any. `admit` may change this and the name.
  Identity identity{};
  std::string display_name;
  bool is_spectator = false;
  bool is_guest = false;  ///< A client without room support, such as a load test. Has no ticket.
  Origin origin{};
  Bytes ticket;
  PeerId peer{};  ///< Use it to ask the transport for details, such as the address.
  /// The key that the client has proved. Empty if its connection is not encrypted.
  std::optional<PublicKey> key;
  /// [identities.join] Set this once you have checked that the player is entitled to the identity,
  /// as with a ticket. The identity then moves to this client's key. Changing the identity does the
  /// same. Otherwise the client is denied if the identity belongs to another key.
  bool is_vouched_for = false;
};

struct Admission {
  enum class Verdict : uint8_t {
    admitted,
    denied,
    undecided,  ///< The client retries many times a second, and gives up after five seconds.
  };
  Verdict verdict{};
  std::string text;  ///< Sent to a client that is denied.
};

/// [rooms.rounds] gives the order in which these are called in a tick.
class RoomLogic {
 public:
  virtual ~RoomLogic() = default;

  virtual Admission admit(const Room& /*room*/, Applicant& /*applicant*/) { return {}; }
  /// Called when a round begins on a different level, just after every body without an owner is
  /// despawned. If this spawns nothing for level 0, the first state's unowned bodies are spawned
  /// again, with new ids.
  virtual void build_level(Room& /*room*/, Authority& /*server*/, int32_t /*level*/) {}
  /// Called after the member's player has joined and its choices are set. Its items are restored
  /// from the vault next, so give its body slots no later than here.
  virtual void entered(Room& /*room*/, Authority& /*server*/, const Member& /*member*/) {}
  virtual void begin_round(Room& /*room*/, Authority& /*server*/) {}
  /// The member's player leaves on the next tick. Items that its body still holds after this call
  /// go to the vault.
  virtual void retiring(Room& /*room*/, Authority& /*server*/, const Member& /*member*/) {}

  /// Called for every message from a member, whoever the recipient is. Return false to stop the
  /// message from being forwarded.
  virtual bool on_message(Room& /*room*/, Authority& /*server*/, const Message& /*message*/) {
    return true;
  }
  /// [rooms.requests] Allow `add` and `remove` only in a transaction that you recognize, such as a
  /// crafting recipe.
  virtual bool allows(const GameView& view, Seat seat, const Transaction& steps) {
    return is_ordinary(view, seat, steps);
  }

  // As in LogicHandler.
  virtual void server_tick(Room& /*room*/, Authority& /*server*/,
                           std::span<const Event> /*events*/) {}
  virtual void client_update(const GameView& /*predicted*/, const GameView& /*confirmed*/,
                             Seat /*own*/) {}
};

/// The part of a bot that makes choices, sends messages and handles items.
class RoomBot {
 public:
  virtual ~RoomBot() = default;
  /// Called about once per tick, with what a player would have: the predicted view and the drawn
  /// picture.
  virtual void act(Membership& me, const GameView& predicted, const Picture& drawn);

 private:
  Tick said_ready_{};
};

}  // namespace actionnet
