// UDP through ENet, with no encryption. Packets are framed as by Godot's ENetMultiplayerPeer and
// `SceneMultiplayer.send_bytes`, so either end can be Godot. Godot's own traffic is ignored.

#include <algorithm>
#include <cstring>
#include <map>
#include <utility>

#include "actionnet/internal/transport/connection_deadlines.hpp"
#include "actionnet/transport/system.hpp"
#include "buffer_limits.hpp"
#include "host.hpp"

namespace actionnet {
namespace {

// As in Godot: channel 0 is for reliable packets, and the first byte says whose a packet is.
constexpr size_t channel_count = 2;
constexpr enet_uint8 unreliable_channel = 1;
constexpr uint8_t raw_bytes_mark = 3;

constexpr size_t enet_slots = 320;  // For 64 seats, 128 handshakes and their like.
constexpr enet_uint32 path_bytes = 1200;

ENetAddress for_enet(const SocketAddress& address) {
  ENetAddress converted{0, address.port};
  std::memcpy(&converted.host, std::span(address.host.bytes).last(4).data(), 4);
  return converted;
}

Address from_enet(const ENetAddress& address) {
  Address converted{.port = address.port};
  std::memcpy(std::span(converted.hosts[0].bytes).last(4).data(), &address.host, 4);
  return converted;
}

Result<SocketAddress> first_v4_of(const Address& address) {
  if (Refusal refusal = start_sockets()) return *refusal;
  for (const IpAddress& host : address.hosts) {
    if (host.is_v4() || host.is_any()) {
      return SocketAddress{host.is_v4() ? host : any_address({}), address.port};
    }
  }
  return Error{ErrorCode::network, to_string(address) +
                                       " is an IPv6 address, and plaintext connections have only "
                                       "IPv4; use an IPv4 address, or encryption"};
}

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
      from_enet(host->receivedAddress).is_loopback() ? enet_slots : peers_per_address;
  return exceeds_buffer_limits(*host) ? 1 : 0;
}

class PlaintextHost : public EnetTransport::Host, public Transport {
 public:
  // A client has no connections from an origin.
  PlaintextHost(ENetHost* host, size_t connections_per_origin)
      : enet_(host), connections_per_origin_(connections_per_origin) {
    // The defaults let any peer make it hold 32 MB. These leave room for Godot's own traffic.
    enet_->maximumPacketSize = 65'536;
    enet_->maximumWaitingData = 131'072;
    enet_->intercept = screen_datagram;
  }
  PlaintextHost(const PlaintextHost&) = delete;
  PlaintextHost& operator=(const PlaintextHost&) = delete;
  ~PlaintextHost() override {
    // A client that has left lets its server hang up. ENet would throw the goodbye away unread if
    // the disconnection came right behind it.
    if (!is_server() && deadlines_.is_closing(PeerId::server)) peers_.clear();
    while (!peers_.empty()) disconnect(peers_.begin()->first);
    enet_packet_destroy(packet_);
    enet_host_destroy(enet_);
  }

  Transport& transport() override { return *this; }
  Address own_address() const override { return from_enet(enet_->address); }
  std::optional<Address> address_of(PeerId peer) const override {
    const auto found = peers_.find(peer);
    return found != peers_.end() ? std::optional(from_enet(found->second->address)) : std::nullopt;
  }
  // ENet's counters have 32 bits.
  Traffic traffic() override {
    traffic_.sent_bytes += std::exchange(enet_->totalSentData, 0);
    traffic_.received_bytes += std::exchange(enet_->totalReceivedData, 0);
    return traffic_;
  }
  void list_sockets(std::vector<SocketHandle>& sockets) const override {
    sockets.push_back(enet_->socket);
  }

  std::optional<Delivered> receive() override {
    peers_per_address = connections_per_origin_;
    // An error is only of one datagram, such as one that is too large.
    for (int left = 256; left > 0; --left) {
      enet_packet_destroy(std::exchange(packet_, nullptr));
      ENetEvent event;
      const int outcome =
          enet_host_check_events(enet_, &event) > 0 ? 1 : enet_host_service(enet_, &event, 0);
      if (outcome == 0) break;
      if (outcome < 0) continue;
      if (std::optional<Delivered> delivered = take(event)) return delivered;
    }
    return is_server() ? tidy_up() : std::nullopt;
  }

  void send(PeerId to, std::span<const uint8_t> bytes) override {
    const auto found = peers_.find(to);
    if (found == peers_.end()) return;
    // Sequenced packets would turn reordering into loss, and a fragmented one would become
    // reliable.
    ENetPacket* packet =
        enet_packet_create(nullptr, 1 + bytes.size(),
                           ENET_PACKET_FLAG_UNSEQUENCED | ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT);
    if (packet == nullptr) return;
    packet->data[0] = raw_bytes_mark;
    std::copy(bytes.begin(), bytes.end(), packet->data + 1);
    if (enet_peer_send(found->second, unreliable_channel, packet) != 0) enet_packet_destroy(packet);
  }

  bool is_connecting() const override { return !is_server() && peers_.empty(); }
  void flush() override {
    enet_host_flush(enet_);
    traffic();
  }
  void keep(PeerId peer) override { deadlines_.remove(peer); }
  void close(PeerId peer) override {
    if (peers_.contains(peer)) deadlines_.close_soon(peer, steady_time());
  }

 private:
  bool is_server() const { return connections_per_origin_ > 0; }

  void disconnect(PeerId id) {
    deadlines_.remove(id);
    enet_peer_disconnect_now(peers_.extract(id).mapped(), 0);
  }

  std::optional<Delivered> take(const ENetEvent& event) {
    PeerId& id = ids_[event.peer->incomingPeerID];
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
      // Never the id that the peer asks for, which could be another's.
      id = is_server() ? PeerId{++last_id_} : PeerId::server;
      peers_[id] = event.peer;
      deadlines_.begin(id, steady_time());
      configure(*event.peer);
    } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
      deadlines_.remove(id);
      if (peers_.erase(id) > 0) return Delivered{id, {}, {}, true};
    } else {
      packet_ = event.packet;
      const std::span<const uint8_t> bytes(packet_->data, packet_->dataLength);
      if (peers_.contains(id) && !bytes.empty() && bytes[0] == raw_bytes_mark) {
        return Delivered{id, origin_of(from_enet(event.peer->address).hosts[0]), bytes.subspan(1)};
      }
    }
    return std::nullopt;
  }

  std::optional<Delivered> tidy_up() {
    for (ENetPeer& peer : std::span(enet_->peers, enet_->peerCount)) {
      if (peer.state == ENET_PEER_STATE_DISCONNECTED) hurry_handshake(peer);
    }
    const std::optional<PeerId> overdue = deadlines_.overdue(steady_time());
    if (!overdue) return std::nullopt;
    disconnect(*overdue);
    return Delivered{*overdue, {}, {}, true};
  }

  ENetHost* enet_;
  size_t connections_per_origin_;
  std::map<PeerId, ENetPeer*> peers_;
  ConnectionDeadlines deadlines_;
  std::array<PeerId, enet_slots> ids_{};  // By slot.
  uint32_t last_id_ = raw(PeerId::server);
  ENetPacket* packet_ = nullptr;  // The last that was delivered.
  Traffic traffic_;
};

}  // namespace

OpenedHost plaintext_server(const Address& address, int32_t peers_per_origin) {
  const Result<SocketAddress> own = first_v4_of(address);
  if (!own) return own.error();
  const ENetAddress converted = for_enet(*own);
  ENetHost* host = enet_host_create(&converted, enet_slots, channel_count, 0, 0);
  if (host == nullptr) return cannot_listen_on(*own);
  return {std::make_unique<PlaintextHost>(
      host, ConnectionDeadlines::connections_per_origin(peers_per_origin))};
}

OpenedHost plaintext_client(const Address& server) {
  const Result<SocketAddress> remote = first_v4_of(server);
  if (!remote) return remote.error();
  const SocketAddress own{remote->host.is_loopback() ? IpAddress{} : any_address({})};
  const ENetAddress from = for_enet(own);
  const ENetAddress to = for_enet(*remote);
  ENetHost* host = enet_host_create(&from, 1, channel_count, 0, 0);
  if (host == nullptr) return cannot_listen_on(own);
  auto client = std::make_unique<PlaintextHost>(host, 0);
  // A Godot host takes this for the peer's id, which must be from 2 and its own.
  const auto id = static_cast<enet_uint32>(2 + system_entropy() % (INT32_MAX - 2));
  ENetPeer* peer = enet_host_connect(host, &to, channel_count, id);
  if (peer == nullptr) return Error{ErrorCode::network, "out of memory for a connection"};
  hurry_handshake(*peer);
  return {std::move(client)};
}

}  // namespace actionnet
