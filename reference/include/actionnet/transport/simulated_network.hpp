#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>

#include "actionnet/transport/simulated_link.hpp"
#include "actionnet/transport/transport.hpp"

namespace actionnet {

/// A simulated machine's clock, which starts at any value and may run fast or slow.
struct DriftingClock {
  uint32_t origin_us = 0;
  int32_t drift = 0;  ///< In millionths; 1000 is 0.1% fast.

  Time at(int64_t true_us) const {
    return time_from_us(origin_us + true_us + true_us * drift / per_million);
  }
  /// Converts a duration on this clock to true time, rounding up.
  int64_t true_length_of(int32_t own_us) const {
    return div_ceil(int64_t{own_us} * per_million, per_million + drift);
  }
};

/// Connects a server and its clients in virtual time. Each client has a simulated link in each
/// direction.
class SimulatedNetwork {
 public:
  /// The bytes that encryption would add to a packet. `traffic` and a link's rate include them.
  static constexpr int32_t overhead_bytes = 20;

  /// A client's transport.
  class ClientTransport : public Transport {
   public:
    ClientTransport(const int64_t& now_us, const LinkConditions& conditions, uint64_t seed)
        : up(conditions, 2 * seed, LinkDirection::up, header_bytes),
          down(conditions, 2 * seed + 1, LinkDirection::down, header_bytes),
          now_us_(now_us) {}

    std::optional<Delivered> receive() override;
    void send(PeerId to, std::span<const uint8_t> bytes) override;

    /// From now on the server sees this client as a new peer. Packets in flight are lost.
    void reconnect();

    SimulatedLink up;
    SimulatedLink down;
    /// `received_bytes` counts everything that the server sent to this client, even lost packets.
    Traffic traffic;
    /// The server is told that this client has proved this key, as over an encrypted connection.
    std::optional<PublicKey> key;

   private:
    friend class SimulatedNetwork;

    static constexpr int32_t header_bytes = overhead_bytes + SimulatedLink::udp_header_bytes;

    const int64_t& now_us_;
    uint32_t reconnections_ = 0;
    Bytes last_;
  };

  SimulatedNetwork() = default;
  SimulatedNetwork(const SimulatedNetwork&) = delete;
  SimulatedNetwork& operator=(const SimulatedNetwork&) = delete;

  /// The server sees the first client as peer 2, the next as peer 3, and so on. Each client has its
  /// own origin.
  ClientTransport& add_client(const LinkConditions& conditions, uint64_t seed) {
    return transports_.emplace_back(now_us, conditions, seed);
  }
  Transport& server_side() { return server_transport_; }
  static PeerId peer_of(size_t client) { return static_cast<PeerId>(client + 2); }

  int64_t now_us = 0;  ///< Increase it to let packets arrive.

 private:
  class ServerTransport : public Transport {
   public:
    explicit ServerTransport(SimulatedNetwork& network) : network_(network) {}
    std::optional<Delivered> receive() override;
    void send(PeerId to, std::span<const uint8_t> bytes) override;

   private:
    SimulatedNetwork& network_;
    Bytes last_;
  };

  static constexpr uint32_t most_clients = 1 << 16;
  PeerId present_peer_of(size_t client) const {
    return PeerId{raw(peer_of(client)) + transports_[client].reconnections_ * most_clients};
  }

  std::deque<ClientTransport> transports_;
  ServerTransport server_transport_{*this};
};

}  // namespace actionnet
