#pragma once

#include <memory>
#include <vector>

#include "actionnet/transport/enet_transport.hpp"
#include "sockets.hpp"

namespace actionnet {

/// What an EnetTransport does its work with, whether it is sealed or not.
class EnetTransport::Host {
 public:
  virtual ~Host() = default;

  virtual Transport& transport() = 0;
  virtual Address own_address() const = 0;
  virtual std::optional<Address> address_of(PeerId peer) const = 0;
  virtual std::optional<PublicKey> server_key() const { return std::nullopt; }
  virtual Traffic traffic() = 0;
  /// Appends those that it receives on.
  virtual void list_sockets(std::vector<SocketHandle>& sockets) const = 0;
};

using OpenedHost = Result<std::unique_ptr<EnetTransport::Host>>;

OpenedHost plaintext_server(const Address& address, int32_t peers_per_origin);
OpenedHost plaintext_client(const Address& server);
OpenedHost sealed_server(const Address& address, int32_t peers_per_origin,
                         const ServerSecurity& security);
OpenedHost sealed_client(const Address& server, const ClientSecurity& security);

}  // namespace actionnet
