#include "actionnet/transport/enet_transport.hpp"

#include <utility>

#include "actionnet/internal/net/timing.hpp"
#include "actionnet/transport/system.hpp"
#include "host.hpp"

namespace actionnet {

Result<EnetTransport> EnetTransport::listen(const Address& address, int32_t peers_per_origin,
                                            const ServerSecurity& security) {
  OpenedHost host = security.is_plaintext ? plaintext_server(address, peers_per_origin)
                                          : sealed_server(address, peers_per_origin, security);
  if (!host) return host.error();
  return EnetTransport(std::move(*host));
}

Result<EnetTransport> EnetTransport::listen(const Address& address,
                                            const ServerSecurity& security) {
  return listen(address, ServerOptions{}.peers_per_origin, security);
}

Result<EnetTransport> EnetTransport::connect(const Address& server,
                                             const ClientSecurity& security) {
  if (security.is_plaintext && security.server_key) {
    return Error{ErrorCode::out_of_range, "a plaintext connection cannot check the server's key"};
  }
  OpenedHost host =
      security.is_plaintext ? plaintext_client(server) : sealed_client(server, security);
  if (!host) return host.error();
  return EnetTransport(std::move(*host));
}

EnetTransport::EnetTransport(std::unique_ptr<Host> host) : host_(std::move(host)) {}
EnetTransport::EnetTransport(EnetTransport&& other) noexcept = default;
EnetTransport& EnetTransport::operator=(EnetTransport&& other) noexcept = default;
EnetTransport::~EnetTransport() = default;

std::optional<Delivered> EnetTransport::receive() { return host_->transport().receive(); }
void EnetTransport::send(PeerId to, std::span<const uint8_t> bytes) {
  host_->transport().send(to, bytes);
}
bool EnetTransport::is_connecting() const { return host_->transport().is_connecting(); }
void EnetTransport::flush() { host_->transport().flush(); }
void EnetTransport::keep(PeerId peer) { host_->transport().keep(peer); }
void EnetTransport::close(PeerId peer) { host_->transport().close(peer); }

Address EnetTransport::own_address() const { return host_->own_address(); }
std::optional<Address> EnetTransport::address_of(PeerId peer) const {
  return host_->address_of(peer);
}
std::optional<PublicKey> EnetTransport::server_key() const { return host_->server_key(); }
Traffic EnetTransport::traffic() const { return host_->traffic(); }

void EnetTransport::wait(int32_t duration_us) const { wait_for_any(std::array{this}, duration_us); }

void EnetTransport::wait_for_any(std::span<const EnetTransport* const> transports,
                                 int32_t duration_us) {
  std::vector<SocketHandle> sockets;
  for (const EnetTransport* transport : transports) transport->host_->list_sockets(sockets);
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
