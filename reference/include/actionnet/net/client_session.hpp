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
  int32_t lead_milliticks = 0;          ///< How far the inputs are ahead of the server.
  int32_t margin_milliticks = 0;        ///< The part of the lead wanted for jitter and loss.
  int32_t pace = ActionNetClock::normal_pace;
  int64_t jumps = 0;  ///< Jumps of the client's clock, including the first jump into the match.
  /// As reported by the server: the ticks since this client's first input, and how many of them had
  /// no input in time.
  int64_t input_ticks = 0;
  int64_t missed_ticks = 0;
  int32_t input_delay = 0;  ///< In ticks, as it is now.
  /// How much faster than this machine's clock the server runs.
  int32_t server_drift_per_mille = 0;
};

/// The client's side of the protocol, independent of how the client uses the match. It has no
/// socket and no clock. Pass it the received packets and the time, and send the packets in its
/// outbox. `pump` does all three.
class ClientSession {
 public:
  class Impl;

  ClientSession(const ClientSession&) = delete;
  ClientSession& operator=(const ClientSession&) = delete;
  virtual ~ClientSession();

  void receive(std::span<const uint8_t> bytes, Time now);
  /// Call this once per rendered frame, or at least as often as `us_until_update` requests.
  void update(Time now);
  Outbox& outbox();
  int32_t us_until_update() const;

  /// Queues a goodbye packet. Send the outbox once more afterwards.
  void leave();
  /// While this is true, the client holds back its hello. Its deadlines still run.
  void wait_for_transport(bool is_connecting);
  /// Call this when the transport reports that the connection is lost. `why` replaces the usual
  /// reason and message.
  void disconnect(const Ending* why = nullptr);

  Stage stage() const;
  /// Empty until the server has confirmed a seat.
  std::optional<Seat> seat() const;
  /// Empty until the stage is `ended`.
  const std::optional<Ending>& ending() const;
  /// How much of the next tick has elapsed, for interpolating between two states.
  Q20 fraction() const;
  SessionStats stats() const;

 protected:
  explicit ClientSession(std::unique_ptr<Impl> impl);

 private:
  std::unique_ptr<Impl> impl_;
};

}  // namespace actionnet
