#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "actionnet/net/outbox.hpp"
#include "actionnet/net/public_key.hpp"
#include "actionnet/net/status.hpp"
#include "actionnet/rollback/clock.hpp"
#include "actionnet/rollback/input_sampler.hpp"
#include "actionnet/world/match.hpp"

namespace actionnet {

/// Returns numbers that no client can guess, for challenges and for the logic's secret seed.
/// `system_entropy` is a suitable function.
using Entropy = std::function<uint64_t()>;

/// Each number is clamped to its range.
struct ServerOptions {
  Replication replication = Replication::state;
  /// Ticks between two snapshots or two batches of frames, up to 255. With 0, snapshots are sent 30
  /// times a second, and frames 60 times a second.
  int32_t interval = 0;
  int32_t seats = limits::players;  ///< How many seats to offer, up to the game's maximum.
  int32_t peers_per_origin = 16;
  int32_t pending_peers = 128;
  int32_t peer_bytes_per_s = 256'000;       ///< At most. Congestion control may allow less.
  int32_t loading_bytes_per_s = 1'000'000;  ///< For full snapshots, summed over all peers.
  Stopwatch stopwatch = nullptr;
  /// With `state` replication, also send what a client needs to check its rules.
  bool checks_rules = true;
  /// When no input has arrived in time for this long, a player's buttons are released and its axes
  /// centred. With 0, its last input is repeated for as long as it is connected.
  int32_t input_timeout_ms = 250;
  Policy policy = Policy::adaptive;
};

constexpr int32_t usual_send_rate(Replication replication) {
  return replication == Replication::state ? 30 : 60;
}

/// The interval that sends at most `send_rate` times a second.
constexpr int32_t interval_for(int32_t send_rate, int32_t tick_rate) {
  return narrow(div_ceil(tick_rate, std::max(send_rate, 1)));
}

struct Departure {
  PeerId peer{};
  Seat seat{};
  Reason reason{};
  std::string text;  ///< The text sent to the peer: what it did wrong, or why it was kicked.
};

/// These are called while the server is working, and must not modify it.
struct ServerListeners {
  std::function<void(PeerId, Seat)> on_join;
  std::function<void(const Departure&)> on_leave;
  /// Called with each tick's complete frame, as a ReplayWriter needs it, and with the resulting
  /// state and effects.
  std::function<void(const Frame&, const WorldManager&)> on_tick;
  /// Called when the server ends a connection that never had a seat, as when `admit` denies it.
  std::function<void(const Departure&)> on_turn_away;
};

struct PeerStats {
  PeerId peer{};
  Seat seat{};
  bool has_loaded = false;
  LineStats line;
  int32_t lead_milliticks = 0;  ///< As reported by the client.
  /// The ticks since the peer's first input, and how many of them had to repeat the previous input.
  /// Each missed tick causes a rollback on the client if the input had changed. A server never
  /// rolls back.
  int64_t input_ticks = 0;
  int64_t missed_ticks = 0;
  int64_t resyncs = 0;
  std::optional<PublicKey> key;  ///< Empty if the connection is not encrypted.
};

struct ServerStats {
  std::vector<PeerStats> seated;  ///< In seat order.
  int32_t pending = 0;
  int64_t step_ns = 0;        ///< Mean time of a tick, including encoding. 0 with no stopwatch.
  int64_t dropped_ticks = 0;  ///< Ticks that the server was too slow to run.
};

/// Runs a match for its peers. It has no socket and no clock. Pass it the received packets and the
/// time, and send the packets in its outbox. `pump` does all three.
class ActionNetServer {
 public:
  struct Impl;

  /// `state` must fit the game, and the game must outlive this object. A game that hides anything
  /// from clients needs a RoomServer; `open_server` creates the right kind of server.
  ActionNetServer(const Game& game, State state, Time now, Entropy entropy,
                  const ServerOptions& options = {}, ServerListeners listeners = {});
  ActionNetServer(const Game&& game, State state, Time now, Entropy entropy,
                  const ServerOptions& options = {}, ServerListeners listeners = {}) = delete;
  ActionNetServer(const ActionNetServer&) = delete;
  ActionNetServer& operator=(const ActionNetServer&) = delete;
  virtual ~ActionNetServer();

  /// `key` is the key that the peer has proved to its transport, if any.
  void receive(PeerId from, Origin origin, std::span<const uint8_t> bytes, Time now,
               const PublicKey* key = nullptr);
  /// Call this when the transport reports that the connection is lost.
  void disconnect(PeerId peer);
  /// Runs the ticks that are due.
  void update(Time now);
  Outbox& outbox();
  int32_t us_until_update() const;

  const WorldManager& world() const;
  const State& state() const { return world().state(); }
  /// How much of the next tick has elapsed, for drawing on a hosting player's machine.
  Q20 fraction() const;
  ServerStats stats() const;
  /// Null if the game has no logic.
  LogicHandler* logic() const;

  /// Gives a seat to a player on this machine, whose inputs come from `sampler` and are never late.
  /// Later calls return the same seat. Empty if no seat is free.
  virtual std::optional<Seat> host();
  /// The state that the hosting player may see, for drawing.
  virtual const State& host_view() const { return state(); }
  InputSampler& sampler();
  /// Gives a seat to the game's bot. Empty if no seat is free.
  virtual std::optional<Seat> add_bot();

  /// Queues a command. It is applied on the next tick, before the logic runs.
  void give(const Command& command);
  /// Frees a seat, whoever has it. Returns false if the seat is not taken. A peer is sent `text`.
  bool kick(Seat seat, std::string_view text = {}) { return free_seat(seat, text); }
  /// Drops every peer and admits no more. Keep calling `pump` for a short time, as `shut_down`
  /// does, so that the goodbye packets are repeated.
  void close(std::string_view text = {});

 protected:
  explicit ActionNetServer(std::unique_ptr<Impl> impl);

 private:
  virtual bool free_seat(Seat seat, std::string_view text);

  std::unique_ptr<Impl> impl_;
};

}  // namespace actionnet
