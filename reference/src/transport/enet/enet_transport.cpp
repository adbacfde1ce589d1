#include "actionnet/transport/enet_transport.hpp"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "actionnet/internal/net/timing.hpp"
#include "actionnet/internal/world/subtick.hpp"
#include "actionnet/transport/system.hpp"
#include "buffer_limits.hpp"
#include "sockets.hpp"

namespace actionnet {
namespace {

// As in Godot: channel 0 is for reliable packets, and the first byte says whose a packet is.
constexpr size_t channel_count = 2;
constexpr enet_uint8 unreliable_channel = 1;
constexpr uint8_t raw_bytes_mark = 3;

constexpr size_t slot_count = 320;  // For 64 seats, 128 handshakes and their like.
constexpr int32_t most_unkept = 192;
constexpr int32_t unkept_us = 25 * second_us;  // Longer than a peer can be pending.
// ENet throws away what a peer has received and not yet read when a disconnect comes, so one that
// followed a goodbye at once would take the reason with it.
constexpr int32_t closing_us = second_us;
constexpr enet_uint32 path_bytes = 1200;

// ENet's first guess at the round trip sets how soon it repeats its own handshake, each time after
// twice as long. From its 500 ms, one in 60 would not get through 25% loss within 10 s.
void hurry_handshake(ENetPeer& peer) {
  peer.roundTripTime = 60;
  enet_peer_timeout(&peer, 1024, 10'000, 10'000);
}

void configure(ENetPeer& peer) {
  constexpr enet_uint32 hour_ms = 3'600'000;
  // Its throttle takes a rise in the round trip for congestion, and drops most of what is sent.
  enet_peer_throttle_configure(&peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                               ENET_PEER_PACKET_THROTTLE_SCALE, 0);
  // Its own limits drop players whom `net` still hears well.
  enet_peer_timeout(&peer, 0, hour_ms, hour_ms);
  enet_peer_ping_interval(&peer, 2000);
  peer.mtu = std::min(peer.mtu, path_bytes);
}

// ENet has one limit for every address, and reads it only while it handles a datagram.
thread_local size_t peers_per_address = 0;
int ENET_CALLBACK screen_datagram(ENetHost* host, ENetEvent* /*event*/) {
  host->duplicatePeers =
      from_enet(host->receivedAddress).is_loopback() ? slot_count : peers_per_address;
  return exceeds_buffer_limits(*host) ? 1 : 0;
}

Origin origin_of(const ENetAddress& address) {
  return from_enet(address).is_loopback() ? Origin::loopback
                                          : Origin{uint64_t{1} << 32 | address.host};
}

}  // namespace

class EnetTransport::Host {
 public:
  Host(ENetHost* host, size_t peers_per_origin) : enet(host), peers_per_origin_(peers_per_origin) {
    // The defaults let any peer make it hold 32 MB. These leave room for Godot's own traffic.
    enet->maximumPacketSize = 65'536;
    enet->maximumWaitingData = 131'072;
    enet->intercept = screen_datagram;
  }
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  ~Host() {
    // A client that has left lets its server hang up. ENet would throw the goodbye away unread if
    // the disconnection came right behind it.
    std::erase_if(connections_, [this](const auto& one) {
      return !is_server() && one.second.left_us == closing_us;
    });
    while (!connections_.empty()) close(connections_.begin()->first);
    enet_packet_destroy(packet_);
    enet_host_destroy(enet);
  }

  struct Connection {
    ENetPeer* peer;
    std::optional<Time> since;  // From which it has `left_us`; nothing while it has a seat.
    int32_t left_us = unkept_us;
  };

  Connection* find(PeerId id) {
    const auto found = connections_.find(id);
    return found == connections_.end() ? nullptr : &found->second;
  }

  void close(PeerId id) {
    const auto removed = connections_.extract(id);
    if (!removed.empty()) enet_peer_disconnect_now(removed.mapped().peer, 0);
  }

  std::optional<Delivered> receive() {
    peers_per_address = peers_per_origin_;
    // An error is only of one datagram, such as one that is too large.
    for (int left = 256; left > 0; --left) {
      enet_packet_destroy(std::exchange(packet_, nullptr));
      ENetEvent event;
      const int outcome =
          enet_host_check_events(enet, &event) > 0 ? 1 : enet_host_service(enet, &event, 0);
      if (outcome == 0) break;
      if (outcome < 0) continue;
      if (std::optional<Delivered> delivered = take(event)) return delivered;
    }
    return is_server() ? tidy_up() : std::nullopt;
  }

  /// ENet's counters have 32 bits.
  Traffic count_traffic() {
    traffic_.sent_bytes += std::exchange(enet->totalSentData, 0);
    traffic_.received_bytes += std::exchange(enet->totalReceivedData, 0);
    return traffic_;
  }

  ENetHost* const enet;

 private:
  bool is_server() const { return peers_per_origin_ > 0; }

  std::optional<Delivered> take(const ENetEvent& event) {
    PeerId& id = ids_[event.peer->incomingPeerID];
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
      // Never the id that the peer asks for, which could be another's.
      id = is_server() ? PeerId{++last_id_} : PeerId::server;
      connections_[id] = {event.peer, steady_time()};
      configure(*event.peer);
    } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
      if (connections_.erase(id) > 0) return Delivered{id, {}, {}, true};
    } else {
      packet_ = event.packet;
      const std::span<const uint8_t> bytes(packet_->data, packet_->dataLength);
      if (find(id) != nullptr && !bytes.empty() && bytes[0] == raw_bytes_mark) {
        return Delivered{id, origin_of(event.peer->address), bytes.subspan(1)};
      }
    }
    return std::nullopt;
  }

  // Closes a connection that has had its time, or the oldest with no seat if there are too many.
  std::optional<Delivered> tidy_up() {
    for (ENetPeer& peer : std::span(enet->peers, enet->peerCount)) {
      if (peer.state == ENET_PEER_STATE_DISCONNECTED) hurry_handshake(peer);
    }
    const Time now = steady_time();
    const auto is_unkept = [](const auto& one) { return one.second.since.has_value(); };
    const bool is_crowded =
        std::count_if(connections_.begin(), connections_.end(), is_unkept) > most_unkept;
    for (const auto& [id, connection] : connections_) {
      if (connection.since &&
          (is_crowded || has_passed(connection.left_us, *connection.since, now))) {
        const Delivered news{id, {}, {}, true};
        close(news.peer);
        return news;
      }
    }
    return std::nullopt;
  }

  size_t peers_per_origin_;  // 0 for a client.
  std::map<PeerId, Connection> connections_;
  std::array<PeerId, slot_count> ids_{};  // By slot.
  uint32_t last_id_ = raw(PeerId::server);
  ENetPacket* packet_ = nullptr;  // The last that was delivered.
  Traffic traffic_;
};

Result<EnetTransport> EnetTransport::listen(const Address& address, int32_t peers_per_origin) {
  if (Refusal refusal = start_enet()) return *refusal;
  const ENetAddress own = for_enet(address);
  ENetHost* host = enet_host_create(&own, slot_count, channel_count, 0, 0);
  if (host == nullptr) return cannot_listen_on(address);
  // Twice the server's limit, so that a player who is over that is told why.
  return EnetTransport(
      std::make_unique<Host>(host, 2 * static_cast<size_t>(std::max(peers_per_origin, 1))));
}

Result<EnetTransport> EnetTransport::connect(const Address& server) {
  if (Refusal refusal = start_enet()) return *refusal;
  const Address own = server.is_loopback() ? Address{} : Address{{0, 0, 0, 0}};
  const ENetAddress from = for_enet(own);
  const ENetAddress to = for_enet(server);
  ENetHost* host = enet_host_create(&from, 1, channel_count, 0, 0);
  if (host == nullptr) return cannot_listen_on(own);
  EnetTransport transport(std::make_unique<Host>(host, 0));
  // A Godot host takes this for the peer's id, which must be from 2 and its own.
  const auto id = static_cast<enet_uint32>(2 + system_entropy() % (INT32_MAX - 2));
  ENetPeer* peer = enet_host_connect(host, &to, channel_count, id);
  if (peer == nullptr) return Error{ErrorCode::network, "out of memory for a connection"};
  hurry_handshake(*peer);
  return transport;
}

EnetTransport::EnetTransport(std::unique_ptr<Host> host) : host_(std::move(host)) {}
EnetTransport::EnetTransport(EnetTransport&& other) noexcept = default;
EnetTransport& EnetTransport::operator=(EnetTransport&& other) noexcept = default;
EnetTransport::~EnetTransport() = default;

std::optional<Delivered> EnetTransport::receive() { return host_->receive(); }

void EnetTransport::send(PeerId to, std::span<const uint8_t> bytes) {
  const Host::Connection* connection = host_->find(to);
  if (connection == nullptr) return;
  // Sequenced packets would turn reordering into loss, and a fragmented one would become reliable.
  ENetPacket* packet =
      enet_packet_create(nullptr, 1 + bytes.size(),
                         ENET_PACKET_FLAG_UNSEQUENCED | ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT);
  if (packet == nullptr) return;
  packet->data[0] = raw_bytes_mark;
  std::copy(bytes.begin(), bytes.end(), packet->data + 1);
  if (enet_peer_send(connection->peer, unreliable_channel, packet) != 0) {
    enet_packet_destroy(packet);
  }
}

void EnetTransport::flush() {
  enet_host_flush(host_->enet);
  host_->count_traffic();
}

void EnetTransport::keep(PeerId peer) {
  if (Host::Connection* connection = host_->find(peer)) connection->since.reset();
}

void EnetTransport::close(PeerId peer) {
  if (Host::Connection* connection = host_->find(peer)) {
    *connection = {connection->peer, steady_time(), closing_us};
  }
}

Address EnetTransport::own_address() const { return from_enet(host_->enet->address); }

std::optional<Address> EnetTransport::address_of(PeerId peer) const {
  const Host::Connection* connection = host_->find(peer);
  return connection != nullptr ? std::optional(from_enet(connection->peer->address)) : std::nullopt;
}

Traffic EnetTransport::traffic() const { return host_->count_traffic(); }

void EnetTransport::wait(int32_t duration_us) const {
  wait_for_sockets({&host_->enet->socket, 1}, duration_us);
}

void EnetTransport::wait_for_any(std::span<const EnetTransport* const> transports,
                                 int32_t duration_us) {
  std::vector<ENetSocket> sockets;
  for (const EnetTransport* transport : transports) {
    sockets.push_back(transport->host_->enet->socket);
  }
  wait_for_sockets(sockets, duration_us);
}

void shut_down(ActionNetServer& server, EnetTransport& transport, std::string_view text) {
  constexpr int32_t linger_us = 400 * millisecond_us;
  const bool has_peers = !server.stats().seated.empty();
  server.close(text);
  send_outbox(server.outbox(), transport);
  for (const Time since = steady_time();
       has_peers && !has_passed(linger_us, since, steady_time());) {
    transport.wait(server.us_until_update());
    pump(server, transport, steady_time());
  }
}

}  // namespace actionnet
