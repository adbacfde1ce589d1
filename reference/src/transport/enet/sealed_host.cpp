// Sealed datagrams over UDP sockets.

#include <algorithm>
#include <utility>

#include "actionnet/internal/sealing/enet_mismatch.hpp"
#include "actionnet/internal/transport/known_server_trust.hpp"
#include "actionnet/internal/world/codec.hpp"
#include "actionnet/transport/key_files.hpp"
#include "actionnet/transport/system.hpp"
#include "host.hpp"
#include "udp_socket.hpp"

namespace actionnet {
namespace {

sealing::Path path_of(const UdpRoute& route) {
  sealing::Path path;
  write_value(path, route.remote.host.bytes);
  write_value(path, route.remote.host.scope);
  write_value(path, route.remote.port);
  write_value(path, route.local.bytes);
  return path;
}

UdpRoute route_of(const sealing::Path& path) {
  using IpBytes = decltype(IpAddress::bytes);
  ByteReader in({path.begin(), path.size()});
  return {{{in.read<IpBytes>(), in.read<uint32_t>()}, in.read<uint16_t>()}, {in.read<IpBytes>()}};
}

class UdpCarrier : public Carrier {
 public:
  explicit UdpCarrier(std::vector<UdpSocket> opened) : sockets(std::move(opened)) {}

  const std::vector<UdpSocket> sockets;
  Traffic traffic;

 protected:
  // The sockets take turns, so that a flood on one does not starve another.
  std::optional<UdpSocket::Datagram> next_datagram() {
    for (size_t tried = 0; tried < sockets.size(); ++tried) {
      turn_ = (turn_ + 1) % sockets.size();
      if (const auto datagram = sockets[turn_].receive(buffer_)) {
        traffic.received_bytes += std::ssize(datagram->bytes);
        return datagram;
      }
    }
    return std::nullopt;
  }
  size_t last_socket() const { return turn_; }

  void send_with(const UdpSocket& socket, const UdpRoute& route, std::span<const uint8_t> bytes) {
    traffic.sent_bytes += std::ssize(bytes);
    socket.send(route, bytes);
  }

 private:
  size_t turn_ = 0;
  UdpSocket::Buffer buffer_{};
};

class ServerCarrier : public UdpCarrier {
 public:
  using UdpCarrier::UdpCarrier;

  std::optional<Datagram> receive() override {
    const std::optional<UdpSocket::Datagram> one = next_datagram();
    if (!one) return std::nullopt;
    const Bytes notice = sealing::answer_enet_client(one->bytes);
    if (!notice.empty()) send_with(sockets[last_socket()], one->route, notice);
    return Datagram{path_of(one->route), origin_of(one->route.remote.host), one->bytes};
  }

  void send(const sealing::Path& path, std::span<const uint8_t> bytes) override {
    const UdpRoute route = route_of(path);
    const auto is_bound_there = [&](const UdpSocket& socket) {
      return socket.own().host.bytes == route.local.bytes;
    };
    const auto found = std::find_if(sockets.begin(), sockets.end(), is_bound_there);
    send_with(found != sockets.end() ? *found : sockets[0], route, bytes);
  }
};

// It has a socket for each of the server's addresses, and sends to all until one has answered.
class ClientCarrier : public UdpCarrier {
 public:
  ClientCarrier(std::vector<UdpSocket> opened, std::vector<SocketAddress> servers)
      : UdpCarrier(std::move(opened)), servers_(std::move(servers)) {}

  Address server() const {
    const SocketAddress& server = servers_[chosen_.value_or(0)];
    return {{server.host}, server.port};
  }

  // A server with several addresses may answer from another, so the sender does not matter.
  std::optional<Datagram> receive() override {
    const std::optional<UdpSocket::Datagram> one = next_datagram();
    if (!one) return std::nullopt;
    return Datagram{.bytes = sealing::from_udp_server(one->bytes)};
  }
  void confirm_sender() override { chosen_ = last_socket(); }

  void send(const sealing::Path& /*path*/, std::span<const uint8_t> bytes) override {
    for (size_t i = 0; i < sockets.size(); ++i) {
      if (chosen_.value_or(i) != i) continue;
      send_with(sockets[i], {servers_[i], sockets[i].own().host}, sealing::to_udp_server(bytes));
    }
  }

 private:
  std::vector<SocketAddress> servers_;
  std::optional<size_t> chosen_;
};

template <class SideCarrier, class Side>
class SealedHost : public EnetTransport::Host {
 public:
  explicit SealedHost(std::unique_ptr<SideCarrier> carrier, auto&&... setup)
      : carrier_(*carrier), side_(std::move(carrier), setup...) {}

  Transport& transport() override { return side_; }
  Address own_address() const override { return address_of_sockets(carrier_.sockets); }
  Traffic traffic() override { return carrier_.traffic; }
  void list_sockets(std::vector<SocketHandle>& sockets) const override {
    for (const UdpSocket& socket : carrier_.sockets) sockets.push_back(socket.handle());
  }

 protected:
  SideCarrier& carrier_;  // The side owns it.
  Side side_;
};

class ServerHost : public SealedHost<ServerCarrier, SealedServer> {
 public:
  ServerHost(std::vector<UdpSocket> sockets, const KeyPair& key, int32_t peers_per_origin)
      : SealedHost(std::make_unique<ServerCarrier>(std::move(sockets)), key, &steady_time,
                   peers_per_origin),
        key_(key.public_key()) {}

  std::optional<PublicKey> server_key() const override { return key_; }
  std::optional<Address> address_of(PeerId peer) const override {
    const sealing::Session* session = side_.sessions().session_of(peer);
    if (session == nullptr) return std::nullopt;
    const SocketAddress remote = route_of(session->path).remote;
    return Address{{remote.host}, remote.port};
  }

 private:
  PublicKey key_;
};

class ClientHost : public SealedHost<ClientCarrier, SealedClient> {
 public:
  using SealedHost::SealedHost;

  std::optional<PublicKey> server_key() const override { return side_.server_key(); }
  std::optional<Address> address_of(PeerId peer) const override {
    if (peer != PeerId::server || !side_.server_key()) return std::nullopt;
    return carrier_.server();
  }
};

Result<KeyPair> given_or_stored(const std::optional<KeyPair>& given,
                                Result<std::filesystem::path> (&usual_file)()) {
  if (given) return *given;
  const Result<std::filesystem::path> file = usual_file();
  return file ? load_or_create_key(*file) : file.error();
}

Result<ServerTrust> trust_for(const Address& server, const ClientSecurity& security) {
  if (security.server_key) return trust_only(*security.server_key);
  const Result<std::filesystem::path> file =
      security.known_servers.empty() ? known_servers_file() : security.known_servers;
  return file ? trust_on_first_use(*file, server_name(server)) : file.error();
}

}  // namespace

OpenedHost sealed_server(const Address& address, int32_t peers_per_origin,
                         const ServerSecurity& security) {
  Result<std::vector<UdpSocket>> sockets = open_sockets(address);
  if (!sockets) return sockets.error();
  const Result<KeyPair> key = given_or_stored(security.key, server_key_file);
  if (!key) return key.error();
  return {std::make_unique<ServerHost>(std::move(*sockets), *key, peers_per_origin)};
}

OpenedHost sealed_client(const Address& server, const ClientSecurity& security) {
  const Result<KeyPair> key = given_or_stored(security.key, player_key_file);
  if (!key) return key.error();
  const Result<ServerTrust> trust = trust_for(server, security);
  if (!trust) return trust.error();
  std::vector<UdpSocket> sockets;
  std::vector<SocketAddress> servers;
  Error problem{ErrorCode::network, "the server has no address"};
  for (const IpAddress& host : server.hosts) {
    Result<UdpSocket> socket = UdpSocket::open_for(host);
    if (!socket) problem = socket.error();
    if (!socket) continue;
    sockets.push_back(std::move(*socket));
    servers.push_back({host, server.port});
  }
  if (sockets.empty()) return problem;
  return {std::make_unique<ClientHost>(
      std::make_unique<ClientCarrier>(std::move(sockets), std::move(servers)), *key, *trust,
      &steady_time)};
}

}  // namespace actionnet
