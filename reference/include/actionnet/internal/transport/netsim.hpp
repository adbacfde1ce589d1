#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>

#include "actionnet/internal/rooms/room_bot_client.hpp"
#include "actionnet/rooms/room_server.hpp"
#include "actionnet/transport/simulated_network.hpp"

namespace actionnet {

/// Puts another transport, such as a SealedTransport, over a simulated one. It is given the clock
/// of that machine.
using TransportWrapper =
    std::function<std::unique_ptr<Transport>(Transport&, std::function<Time()>)>;

struct SimulatedClientOptions {
  LinkConditions link;
  int32_t drift = 0;  ///< Of its clock, in millionths.
  /// It is updated only this often. With 0, whenever a tick or a packet is due.
  int32_t frame_us = 0;
  ClientOptions client;
  // These three are for a RoomGame.
  Profile profile;
  RoomListeners room_listeners;
  bool returns = true;  ///< It connects again with its token whenever it is cut off.
  std::optional<PublicKey> key;
  TransportWrapper wrap;  ///< Called for each connection.
};

/// What an observer who sees both sides counts, whatever either believes. Each only grows.
struct NetsimCounts {
  int64_t ticks = 0;    ///< Of the server, from the one that the client's first input was for.
  int64_t on_time = 0;  ///< Those that had its own input.
  /// From sampling an input to the server's simulating its tick, less half the round trip.
  int64_t lead_us = 0;
  int64_t leads = 0;
  /// How often a state that it confirmed was not the server's, after one that was. In a game that
  /// hides, only the client can tell.
  int64_t desyncs = 0;

  NetsimCounts& operator+=(const NetsimCounts& other);
  friend NetsimCounts operator-(NetsimCounts later, const NetsimCounts& earlier);
};

/// A server and bots that play a game over a simulated network, as fast as this machine can. The
/// same seed gives the same match on any machine.
class Netsim {
 public:
  struct Player {
    SimulatedNetwork::ClientTransport& transport;
    DriftingClock clock;
    SimulatedClientOptions options;
    ClientListeners listeners;
    int64_t joined_us = 0;
    std::unique_ptr<ActionNetClient> client;    ///< A new one takes its place when it returns.
    RoomClient* member = nullptr;               ///< The same, in a RoomGame.
    int32_t returns = 0;                        ///< How often it has had its seat back.
    int32_t lost_seats = 0;                     ///< How often it came back, and its seat had gone.
    bool has_played = false;                    ///< It has had a player in the match.
    PredictionStats earlier;                    ///< The counts of the clients that it has replaced.
    std::optional<int32_t> first_handshake_us;  ///< Of those.
    NetsimCounts counts;
    int64_t last_late_us = 0;  ///< When the server last had to repeat its input.
    bool is_wrong = false;     ///< Its ghost, now.
    /// Set it to freeze the client, as a breakpoint or a loading screen does.
    int64_t asleep_until_us = 0;

    PredictionStats prediction_stats() const { return earlier + client->prediction_stats(); }
    /// How long a packet would wait now, in whichever direction that is longer.
    int64_t queue_us(int64_t now_us) const {
      return std::max(transport.up.queue_us(now_us), transport.down.queue_us(now_us));
    }

    std::unique_ptr<Transport> wrapper;
    int64_t wakes_us = 0;
    bool is_returning = false;
    std::optional<Tick> last_sampled;
    std::deque<std::pair<Tick, int64_t>> sampled_us;  // That the server has yet to reach.
  };

  /// `state` must fit the game, which must outlive this, and the options must pass
  /// `check_replication`.
  Netsim(const Game& game, State state, uint64_t seed, const ServerOptions& options = {},
         ServerListeners listeners = {});
  Netsim(const Game&& game, State state, uint64_t seed, const ServerOptions& options = {},
         ServerListeners listeners = {}) = delete;

  /// It says hello at once.
  Player& add_player(const SimulatedClientOptions& options = {}, ClientListeners listeners = {});
  /// Replaces its client with a new one that has its present `options`, as if the game were started
  /// again.
  void restart(Player& player);
  /// Before any player is added.
  void wrap_server(const TransportWrapper& wrap);
  /// For every player, both ways.
  void set_links(const LinkConditions& conditions);
  void stall_links(int64_t duration_us);
  void run_for(int64_t duration_us);

  int64_t now_us() const { return network_.now_us; }
  Time server_time() const { return server_clock_.at(now_us()); }
  ActionNetServer& server() { return *server_; }
  /// Null unless it is a RoomGame.
  Room* room() { return room_of(*server_); }
  std::deque<Player>& players() { return players_; }
  const std::deque<Player>& players() const { return players_; }
  /// Of all the players.
  NetsimCounts counts() const;

  int64_t server_asleep_until_us = 0;

 private:
  ServerListeners with_observer(ServerListeners listeners);
  void count_tick(const WorldManager& world);
  void check_ghost(Player& player, const State& ghost) const;
  void note_samples(Player& player);
  int64_t server_due_us() const;
  static int64_t due_us(const Player& player);
  void connect(Player& player);
  void reconnect(Player& player);
  void come_back(Player& player);
  void run_client(Player& player);

  const Game& game_;
  Random random_;
  SimulatedNetwork network_;
  DriftingClock server_clock_;
  std::unique_ptr<ActionNetServer> server_;
  std::unique_ptr<Transport> server_wrapper_;
  int64_t server_wakes_us_ = 0;
  RingBuffer<uint32_t> hashes_{16'384};  // Of the server's last ticks.
  std::deque<Player> players_;
};

}  // namespace actionnet
