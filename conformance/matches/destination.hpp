#pragma once

#include <optional>
#include <string>

#include "actionnet/transport/enet_transport.hpp"
#include "runner/ports/port.hpp"

namespace actionnet::kit {

/// The flags with which `bot` and `fuzz server` secure their connections.
struct JoiningOptions {
  std::string key;  ///< A file.
  std::optional<PublicKey> server_key;
  bool is_plaintext = false;
};

/// A server, and how to connect to it.
class Destination {
 public:
  /// Throws InputError if the host is not found, or the key cannot be loaded.
  Destination(const std::string& host_and_port, const JoiningOptions& options);

  const Address& address() const { return address_; }
  EnetTransport connect() const;
  /// For a client that ended like that before it heard from the server's game.
  PortError unreachable(const std::optional<Ending>& ending) const;

 private:
  Address address_;
  ClientSecurity security_;
};

}  // namespace actionnet::kit
