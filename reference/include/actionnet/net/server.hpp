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
#include "actionnet/net/status.hpp"
#include "actionnet/rollback/clock.hpp"
#include "actionnet/rollback/input_sampler.hpp"
#include "actionnet/world/match.hpp"

namespace actionnet {

/// Numbers that no client can guess, for challenges and for the logic's secret seed.
/// `system_entropy` is a source.
using Entropy = std::function<uint64_t()>;

/// Each number is clamped to its range.
struct ServerOptions {
  Replication replication = Replication::state;
  /// Ticks between two snapshots or two lots of frames, to 255. With 0 they go 30 and 60 times a
  /// second.
  int32_t interval = 0;
  int32_t seats = limits::players;  ///< To offer, if the game has so many.
  int32_t peers_per_origin = 16;
  int32_t pending_peers = 128;
  int32_t peer_bytes_per_s = 256'000;
  int32_t loading_bytes_per_s = 1'000'000;  ///< For whole snapshots, to all peers together.
  Stopwatch stopwatch = nullptr;
  /// With `state` replication, also send what a client needs to check its rules.
  bool checks_rules = true;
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
  std::string text;  ///< That it was told: what it did wrong, or why it was kicked.
};

/// They are called in the middle of the server's work, and must not change it.
struct ServerListeners {
  std::function<void(PeerId, Seat)> on_join;
  std::function<void(const Departure&)> on_leave;
  /// With each tick's whole frame, as a ReplayWriter takes it, and the state and effects it led to.
  std::function<void(const Frame&, const WorldManager&)> on_tick;
};

struct PeerStats {
  PeerId peer{};
  Seat seat{};
  bool has_loaded = false;
  LineStats line;
  int32_t lead_milliticks = 0;  ///< By its own word.
  /// The ticks since its first input's, and those that had to repeat an input. Each of those rolls
  /// its client back, if the input had changed; a server never rolls back.
  int64_t input_ticks = 0;
  int64_t missed_ticks = 0;
  int64_t resyncs = 0;
};

struct ServerStats {
  std::vector<PeerStats> seated;  ///< In order of seat.
  int32_t pending = 0;
  int64_t step_ns = 0;        ///< Of a tick, with its encoding; 0 with no stopwatch.
  int64_t dropped_ticks = 0;  ///< That it was too slow to run.
};

/// Runs a match for its peers. It has no socket and no clock: give it packets and the time, and
/// send what is in its outbox. `pump` does all three.
class ActionNetServer {
 public:
  struct Impl;

  /// `state` must fit the game, which must outlive this. A game that hides anything needs a
  /// RoomServer; `open_server` makes whichever is right.
  ActionNetServer(const Game& game, State state, Time now, Entropy entropy,
                  const ServerOptions& options = {}, ServerListeners listeners = {});
  ActionNetServer(const Game&& game, State state, Time now, Entropy entropy,
                  const ServerOptions& options = {}, ServerListeners listeners = {}) = delete;
  ActionNetServer(const ActionNetServer&) = delete;
  ActionNetServer& operator=(const ActionNetServer&) = delete;
  virtual ~ActionNetServer();

  void receive(PeerId from, Origin origin, std::span<const uint8_t> bytes, Time now);
  /// The transport has found that the connection is gone.
  void disconnect(PeerId peer);
  /// Runs the ticks that are due.
  void update(Time now);
  Outbox& outbox();
  int32_t us_until_update() const;

  const WorldManager& world() const;
  const State& state() const { return world().state(); }
  /// How much of the next tick has passed, for a hosting player's drawing.
  Q20 fraction() const;
  ServerStats stats() const;
  /// Null if the game has none.
  LogicHandler* logic() const;

  /// Seats a player on this machine, whose inputs come from `sampler` and are never late. It gives
  /// the same seat if called again, and nothing if none is free.
  virtual std::optional<Seat> host();
  /// What that player may see, for drawing.
  virtual const State& host_view() const { return state(); }
  InputSampler& sampler();
  /// Seats the game's bot; nothing if no seat is free.
  virtual std::optional<Seat> add_bot();

  /// It is carried out on the next tick, before the logic runs.
  void give(const Command& command);
  /// Frees a seat, whoever has it; false if nobody does. A peer is shown `text`.
  bool kick(Seat seat, std::string_view text = {}) { return free_seat(seat, text); }
  /// Drops every peer and admits no more. Go on pumping for a moment, as `shut_down` does, so that
  /// the goodbyes are repeated.
  void close(std::string_view text = {});

 protected:
  explicit ActionNetServer(std::unique_ptr<Impl> impl);

 private:
  virtual bool free_seat(Seat seat, std::string_view text);

  std::unique_ptr<Impl> impl_;
};

}  // namespace actionnet
