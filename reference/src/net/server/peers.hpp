#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "actionnet/internal/net/endpoint.hpp"
#include "actionnet/internal/net/extension_list.hpp"
#include "actionnet/net/server.hpp"
#include "input_buffer.hpp"
#include "replicator.hpp"
#include "seating.hpp"
#include "server_extension.hpp"

namespace actionnet {

/// A peer is pending while it has neither `seated` nor `final_goodbye`.
struct Peer {
  struct Seated {
    Seat seat;
    Replicator replicator;
    InputBuffer input_buffer;
    int32_t lead = 0;            ///< In 256ths of a tick.
    bool is_replicating = true;  ///< A seat manager may make it wait.
  };

  Endpoint endpoint;
  Origin origin;
  uint32_t challenge;
  uint32_t features;  ///< That both sides have.
  uint64_t number;    ///< In the order that they came.
  Time since;         ///< Its first hello, or its being dropped.
  TokenBucket rate_limit;
  std::unique_ptr<Seated> seated;
  std::optional<packets::Goodbye> final_goodbye;  ///< Once it has been dropped from its seat.
  ResendTimer repeats;                            ///< Of pings, or of the final goodbye.
  std::optional<PublicKey> key;                   ///< That it has proved to its transport.
  std::optional<uint64_t> first_claim;            ///< Who it first said it was, to a seat manager.

  /// [rooms.packets]
  bool has(const ProtocolExtension& extension) const { return (features & extension.bit) != 0; }
  /// [net.hello]
  bool is_pending() const { return !seated && !final_goodbye; }
};

/// A server's connections, from hello to goodbye. peer_packets.cpp has what they send, and
/// peers.cpp what the server does of its own accord.
class Peers {
 public:
  /// What it is given by reference must outlive it.
  Peers(const WorldManager& world, const ActionNetClock& clock, Outbox& outbox, Entropy entropy,
        const ServerOptions& options, const ServerListeners& listeners, Time now);

  // Each must last as long as this is used.
  void add_extension(ServerExtension& extension) { extensions_.add(extension); }
  void set_seat_manager(SeatManager& manager) { seat_manager_ = &manager; }
  Seating& seating() { return seating_; }
  Time now() const { return now_; }
  ServerHistory& history() { return history_; }
  ServerStats stats() const;

  void receive(PeerId from, Origin origin, std::span<const uint8_t> bytes, Time now,
               const PublicKey* key);
  void disconnect(PeerId id);

  /// The deadlines, and what is repeated.
  void update(Time now);
  /// [rooms.stream]
  void end_update() {
    for (ServerExtension* extension : extensions_) extension->end_update(now_);
    for (Peer* peer : seated_) peer->endpoint.send_bare_stamp();  // [links.policy]
  }
  /// [net.tick] The leaves, the joins and the peers' inputs.
  void fill(Frame& next);
  void replicate(const Frame& played, Time now, int32_t still_due);

  /// Whether the last tick had an input from the peer that has the seat.
  bool had_input(Seat seat) const;
  /// False if no peer has the seat.
  bool kick(Seat seat, std::string_view text);
  void close(std::string_view text);

  /// For a pending peer. `snapshots` must outlive its seat.
  void seat(Peer& peer, Seat seat, Snapshots& snapshots, bool is_replicating = true);
  /// The peer may be gone afterwards.
  void drop(Peer& peer, Reason reason, std::string_view text = {});

 private:
  void accept_hello(PeerId from, Origin origin, const packets::Hello& hello, const PublicKey* key);
  bool lacks_revision(const packets::Hello& hello) const;
  std::optional<Reason> reason_to_refuse(Origin origin, const packets::Hello& hello) const;
  void evict_oldest_handshake();

  uint32_t features() const {
    return extensions_.bits() | (history_.offers_rule_check() ? rule_check_extension.bit : 0) |
           (history_.is_adaptive() ? links_extension.bit : 0);
  }

  void take(Peer& peer, const auto& packet);
  void take(Peer& peer, const packets::Hello& hello);
  void take(Peer& peer, const packets::Ping& ping);
  void take(Peer& peer, const packets::Pong& pong);
  void note_lead(Peer& peer, const packets::Pong& pong);
  void take(Peer& peer, const packets::Spawn& spawn);
  void take(Peer& peer, const packets::Inputs& inputs);
  void take(Peer& peer, const packets::Goodbye& goodbye);
  void answer(Peer& peer, uint16_t sequence);
  /// Drops the peer if it is not.
  bool is_past(Peer& peer, Tick tick);
  /// With the ticks that are due.
  std::pair<Tick, uint8_t> place_now() const;

  void update_peer(Peer& peer);
  void forget(Peer& peer, bool has_chosen = false);
  void unseat(Peer& peer, const packets::Goodbye& why, bool has_chosen = false);

  const Schema& schema_;
  uint32_t schema_hash_;
  uint8_t revision_;  // Of the solver.
  const ActionNetClock& clock_;
  Outbox& outbox_;
  Entropy entropy_;
  const ServerListeners& listeners_;
  ExtensionList<ServerExtension> extensions_;
  SeatManager* seat_manager_ = nullptr;
  ServerHistory history_;
  Seating seating_;
  std::map<PeerId, Peer> peers_;
  std::vector<Peer*> seated_;  // In order of seat.
  uint64_t greeted_ = 0;
  Time now_;  // Of the last packet or update.
  bool is_closed_ = false;
  // Kept for their memory.
  InputRun run_;
  BitWriter scratch_;
};

}  // namespace actionnet
