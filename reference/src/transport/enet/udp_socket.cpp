#include "udp_socket.hpp"

#ifndef _WIN32
#include <fcntl.h>
#include <unistd.h>
#endif

#include <cerrno>
#include <cstring>

namespace actionnet {
namespace {

void set_option(SocketHandle socket, int level, int name, int value) {
  setsockopt(socket, level, name, reinterpret_cast<const char*>(&value), sizeof value);
}

#ifdef _WIN32
constexpr SocketHandle no_socket = INVALID_SOCKET;

void configure(SocketHandle socket, const IpAddress& /*own*/) {
  u_long is_on = 1;
  ioctlsocket(socket, FIONBIO, &is_on);
}
void close_socket(SocketHandle socket) { closesocket(socket); }
bool is_port_taken() { return WSAGetLastError() == WSAEADDRINUSE; }

// Windows chooses the source address of a reply itself.
int64_t receive_from(SocketHandle socket, std::span<uint8_t> buffer, UdpRoute& route) {
  SystemAddress from;
  const int size = recvfrom(socket, reinterpret_cast<char*>(buffer.data()),
                            static_cast<int>(buffer.size()), 0, from.data(), &from.size);
  // Any other error is about one datagram, such as one that was sent to a closed port.
  if (size < 0) return WSAGetLastError() == WSAEWOULDBLOCK ? -1 : 0;
  route.remote = from_system(from.data());
  return size;
}

void send_to(SocketHandle socket, SystemAddress to, const IpAddress* /*from*/,
             std::span<const uint8_t> bytes) {
  sendto(socket, reinterpret_cast<const char*>(bytes.data()), static_cast<int>(bytes.size()), 0,
         to.data(), to.size);
}
#else
constexpr SocketHandle no_socket = -1;

void configure(SocketHandle socket, const IpAddress& own) {
  fcntl(socket, F_SETFL, O_NONBLOCK);
  fcntl(socket, F_SETFD, FD_CLOEXEC);
  if (own.is_any() && own.is_v4()) set_option(socket, IPPROTO_IP, IP_PKTINFO, 1);
  if (own.is_any() && !own.is_v4()) set_option(socket, IPPROTO_IPV6, IPV6_RECVPKTINFO, 1);
}
void close_socket(SocketHandle socket) { close(socket); }
bool is_port_taken() { return errno == EADDRINUSE; }

// A datagram, with room for the one control message that names its local address.
struct SystemMessage {
  SystemMessage(const SystemAddress& peer, std::span<const uint8_t> bytes)
      : address(peer), part{const_cast<uint8_t*>(bytes.data()), bytes.size()} {
    header.msg_name = address.data();
    header.msg_namelen = address.size;
    header.msg_iov = &part;
    header.msg_iovlen = 1;
  }
  SystemMessage(const SystemMessage&) = delete;

  void use_control(size_t size) {
    header.msg_control = control.data();
    header.msg_controllen = size;
  }
  void set_control(int level, int type, const auto& value) {
    use_control(CMSG_SPACE(sizeof value));
    cmsghdr* message = CMSG_FIRSTHDR(&header);
    message->cmsg_level = level;
    message->cmsg_type = type;
    message->cmsg_len = CMSG_LEN(sizeof value);
    std::memcpy(CMSG_DATA(message), &value, sizeof value);
  }

  SystemAddress address;
  iovec part;
  alignas(cmsghdr) std::array<uint8_t, CMSG_SPACE(sizeof(in6_pktinfo))> control{};
  msghdr header{};
};

int64_t receive_from(SocketHandle socket, std::span<uint8_t> buffer, UdpRoute& route) {
  SystemMessage message({}, buffer);
  message.use_control(message.control.size());
  const ssize_t size = recvmsg(socket, &message.header, 0);
  if (size < 0) return -1;
  route.remote = from_system(message.address.data());
  const cmsghdr* control = CMSG_FIRSTHDR(&message.header);
  if (control != nullptr && control->cmsg_level == IPPROTO_IP) {
    std::memcpy(route.local.bytes.data() + IpAddress::v4_offset,
                CMSG_DATA(control) + offsetof(in_pktinfo, ipi_spec_dst), sizeof(in_addr));
  } else if (control != nullptr && control->cmsg_level == IPPROTO_IPV6) {
    std::memcpy(route.local.bytes.data(), CMSG_DATA(control), sizeof(in6_addr));
  }
  return size;
}

void send_to(SocketHandle socket, SystemAddress to, const IpAddress* from,
             std::span<const uint8_t> bytes) {
  SystemMessage message(to, bytes);
  if (from != nullptr && to.data()->sa_family == AF_INET) {
    in_pktinfo source{};
    std::memcpy(&source.ipi_spec_dst, from->bytes.data() + IpAddress::v4_offset, sizeof(in_addr));
    message.set_control(IPPROTO_IP, IP_PKTINFO, source);
  } else if (from != nullptr) {
    in6_pktinfo source{};
    std::memcpy(&source.ipi6_addr, from->bytes.data(), sizeof(in6_addr));
    message.set_control(IPPROTO_IPV6, IPV6_PKTINFO, source);
  }
  sendmsg(socket, &message.header, 0);
}
#endif

}  // namespace

Result<UdpSocket> UdpSocket::open(const SocketAddress& own, bool* is_taken) {
  if (Refusal refusal = start_sockets()) return *refusal;
  const SocketHandle socket = ::socket(own.host.is_v4() ? AF_INET : AF_INET6, SOCK_DGRAM, 0);
  if (socket == no_socket) return cannot_listen_on(own);
  UdpSocket opened(socket, own);
  constexpr int buffer_bytes = 1 << 20;  // For 64 players' packets, while one tick is slow.
  set_option(socket, SOL_SOCKET, SO_RCVBUF, buffer_bytes);
  set_option(socket, SOL_SOCKET, SO_SNDBUF, buffer_bytes);
  if (!own.host.is_v4()) set_option(socket, IPPROTO_IPV6, IPV6_V6ONLY, 0);
  configure(socket, own.host);
  SystemAddress address = for_system(own, own.host.is_v4());
  if (bind(socket, address.data(), address.size) != 0) {
    if (is_taken != nullptr) *is_taken = is_port_taken();
    return cannot_listen_on(own);
  }
  getsockname(socket, address.data(), &address.size);
  opened.own_.port = from_system(address.data()).port;
  return opened;
}

Result<UdpSocket> UdpSocket::open_for(const IpAddress& server) {
  if (!server.is_loopback()) return open({any_address(server)});
  return open({server.is_v4() ? IpAddress{} : server});
}

UdpSocket::~UdpSocket() {
  if (handle_) close_socket(*handle_);
}

std::optional<UdpSocket::Datagram> UdpSocket::receive(Buffer& buffer) const {
  UdpRoute route{.local = own_.host};
  const int64_t size = receive_from(handle(), buffer, route);
  if (size < 0) return std::nullopt;
  return Datagram{route, std::span(buffer).first(static_cast<size_t>(size))};
}

void UdpSocket::send(const UdpRoute& route, std::span<const uint8_t> bytes) const {
  const bool names_source = own_.host.is_any() && !route.local.is_any();
  send_to(handle(), for_system(route.remote, own_.host.is_v4()),
          names_source ? &route.local : nullptr, bytes);
}

Result<std::vector<UdpSocket>> open_sockets(const Address& address) {
  std::vector<UdpSocket> sockets;
  Error problem{ErrorCode::network, "there is no address to listen on"};
  for (const IpAddress& host : address.hosts) {
    bool is_taken = false;
    Result<UdpSocket> socket =
        UdpSocket::open({host, sockets.empty() ? address.port : sockets[0].own().port}, &is_taken);
    // Some of this server's clients would reach the other program.
    if (is_taken && address.port != 0) return socket.error();
    if (socket) sockets.push_back(std::move(*socket));
    if (!socket) problem = socket.error();
  }
  if (sockets.empty()) return problem;
  return sockets;
}

Address address_of_sockets(std::span<const UdpSocket> sockets) {
  Address address{{}, sockets[0].own().port};
  for (const UdpSocket& socket : sockets) address.hosts.push_back(socket.own().host);
  return address;
}

}  // namespace actionnet
