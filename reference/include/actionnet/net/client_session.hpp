#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "actionnet/net/outbox.hpp"
#include "actionnet/net/status.hpp"
#include "actionnet/physics/body.hpp"
#include "actionnet/rollback/clock.hpp"

namespace actionnet {

struct SessionStats {
  LineStats line;
  std::optional<int32_t> handshake_us;  ///< From the first hello to the stage `playing`.
  int32_t lead_milliticks = 0;          ///< How far its inputs are ahead of the server.
  int32_t margin_milliticks = 0;        ///< How much of that it wants for jitter and loss.
  int32_t pace = ActionNetClock::normal_pace;
  int64_t jumps = 0;  ///< The first, into the match, is one.
  /// By the server's word: its ticks since the first input's, and those that had no input in time.
  int64_t input_ticks = 0;
  int64_t missed_ticks = 0;
};

/// A client's side of the protocol, whatever it does with the match. It has no socket and no clock:
/// give it packets and the time, and send what is in its outbox. `pump` does all three.
class ClientSession {
 public:
  class Impl;

  ClientSession(const ClientSession&) = delete;
  ClientSession& operator=(const ClientSession&) = delete;
  virtual ~ClientSession();

  void receive(std::span<const uint8_t> bytes, Time now);
  /// Call it once a frame, or at least as often as `us_until_update` asks.
  void update(Time now);
  Outbox& outbox();
  int32_t us_until_update() const;

  /// Says goodbye. Send the outbox once more.
  void leave();
  /// The transport has found that the connection is gone.
  void disconnect();

  Stage stage() const;
  /// Nothing before the server has confirmed one.
  std::optional<Seat> seat() const;
  /// Nothing before the stage `ended`.
  const std::optional<Ending>& ending() const;
  /// How much of the next tick has passed, for drawing between two states.
  Q20 fraction() const;
  SessionStats stats() const;

 protected:
  explicit ClientSession(std::unique_ptr<Impl> impl);

 private:
  std::unique_ptr<Impl> impl_;
};

}  // namespace actionnet
