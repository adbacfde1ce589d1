#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "actionnet/internal/net/connection_manager.hpp"
#include "actionnet/internal/net/fragment_assembler.hpp"
#include "actionnet/internal/net/input_window.hpp"
#include "actionnet/internal/net/replica.hpp"
#include "actionnet/internal/net/sequence_adjuster.hpp"
#include "actionnet/internal/wire/input_run.hpp"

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
  ClientSession(const ClientSession&) = delete;
  ClientSession& operator=(const ClientSession&) = delete;
  virtual ~ClientSession() = default;

  void receive(std::span<const uint8_t> bytes, Time now);
  /// Call it once a frame, or at least as often as `us_until_update` asks.
  void update(Time now);
  Outbox& outbox() { return outbox_; }
  int32_t us_until_update() const;

  /// Says goodbye. Send the outbox once more.
  void leave();
  /// The transport has found that the connection is gone.
  void disconnect();

  Stage stage() const { return connection_.stage(); }
  /// Nothing before the server has confirmed one.
  std::optional<Seat> seat() const { return connection_.seat(); }
  /// Nothing before the stage `ended`.
  const std::optional<Ending>& ending() const { return connection_.ending(); }
  /// How much of the next tick has passed, for drawing between two states.
  Q20 fraction() const { return clock_.fraction(); }
  SessionStats stats() const;

 protected:
  // Internal.
  ClientSession(const Layout& layout, std::string game, uint32_t schema_hash,
                std::unique_ptr<Replica> replica, Time now);
  Replica& replica() const { return *replica_; }

  // For an optional layer.
  Endpoint& endpoint() { return endpoint_; }
  ClientConnectionManager& connection() { return connection_; }
  /// A packet whose kind is a feature's, if the server has that too. False if it does not decode.
  virtual bool take_of_feature(std::span<const uint8_t> /*bytes*/) { return false; }
  /// Last in each update, unless the connection has ended.
  virtual void end_update(Time /*now*/) {}
  /// Just before `leave` says goodbye.
  virtual void send_last_words() {}

 private:
  void take(const auto& /*packet of the handshake, or a client's*/, Time now);
  void take(const packets::Spawned& spawned, Time now);
  void take(const packets::Ping& ping, Time now);
  void take(const packets::Pong& pong, Time now);
  void take(const packets::Snapshot& fragment, Time now);

  void play(int32_t due, Time now);
  void run_ticks(int32_t due, Time now);
  void sample_ticks(int32_t due);
  void send_inputs(Time now);
  void send_receipts(Time now);

  Schema layout_;
  std::unique_ptr<Replica> replica_;
  Outbox outbox_;
  Endpoint endpoint_;
  ClientConnectionManager connection_;
  ClientSequenceAdjuster adjuster_;
  ActionNetClock clock_;
  int32_t ticks_to_leave_out_ = 0;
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
