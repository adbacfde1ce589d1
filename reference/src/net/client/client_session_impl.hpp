#pragma once

#include <memory>
#include <string>

#include "actionnet/internal/net/connection_manager.hpp"
#include "actionnet/internal/net/fragment_assembler.hpp"
#include "actionnet/internal/net/input_window.hpp"
#include "actionnet/internal/net/links/adaptive_delay.hpp"
#include "actionnet/internal/net/links/link_bounds.hpp"
#include "actionnet/internal/net/replica.hpp"
#include "actionnet/internal/net/sequence_adjuster.hpp"
#include "actionnet/internal/wire/input_run.hpp"
#include "actionnet/net/client.hpp"

namespace actionnet {

/// [links.bounds] Each in its range, and with the history in ticks.
ClientOptions within_limits(ClientOptions options, int32_t tick_rate);

class ClientSession::Impl {
 public:
  /// `game` is its name, for messages.
  Impl(const Layout& layout, std::string game, uint32_t schema_hash,
       std::unique_ptr<Replica> replica, const ClientOptions& options, Time now);

  static Impl& of(const ClientSession& client) { return *client.impl_; }

  Replica& replica() { return *replica_; }
  Endpoint& endpoint() { return endpoint_; }
  ClientConnectionManager& connection() { return connection_; }

 private:
  friend class ClientSession;

  Stage stage() const { return connection_.stage(); }
  std::optional<Seat> seat() const { return connection_.seat(); }
  const std::optional<Ending>& ending() const { return connection_.ending(); }

  void receive(std::span<const uint8_t> bytes, Time now);
  void update(Time now);
  int32_t us_until_update() const;
  void leave();
  SessionStats stats() const;

  void take(const auto& /*packet of the handshake, or a client's*/, Time now);
  void take(const packets::Spawned& spawned, Time now);
  void take(const packets::Ping& ping, Time now);
  void take(const packets::Pong& pong, Time now);
  void take(const packets::Snapshot& fragment, Time now);

  void check_bounds(int32_t missed, Time now);

  void play(int32_t due, Time now);
  void run_ticks(int32_t due, Time now);
  void sample_ticks(int32_t due);
  int32_t inputs_gap_us() const;
  void send_inputs(Time now);
  void send_receipts(Time now);

  Schema layout_;
  ClientOptions options_;
  std::unique_ptr<Replica> replica_;
  Outbox outbox_;
  Endpoint endpoint_;
  ClientConnectionManager connection_;
  ClientSequenceAdjuster adjuster_;
  ActionNetClock clock_;
  int32_t ticks_to_leave_out_ = 0;
  AdaptiveDelay delay_;
  int32_t last_error_ = 0;      // Of the steering.
  bool was_held_back_ = false;  // By its history, since the last pong.
  Streak long_trips_;
  Streak starvation_;
  InputWindow window_;
  int32_t us_until_inputs_ = 0;
  FragmentAssembler assembler_;
  std::optional<packets::Snapshot> unreceipted_;  // Without its payload.
  ResendTimer resyncs_;
  std::optional<Time> began_;
  std::optional<Time> last_inputs_;
  std::optional<Tick> counted_to_;  // The server's last tick that `input_ticks` covers.
  SessionStats stats_;
  BitWriter bits_;  // Kept for its memory.
};

}  // namespace actionnet
