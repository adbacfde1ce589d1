#pragma once

// Part of the target actionnet::enet.

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>

#include "actionnet/sealing/key_pair.hpp"
#include "actionnet/transport/address.hpp"
#include "actionnet/transport/transport.hpp"

namespace actionnet {

struct ServerSecurity {
  /// By default, the key in `server_key_file()`, which is created on first use.
  std::optional<KeyPair> key;
  /// No encryption, as in release 1. Only clients that also set this can connect.
  bool is_plaintext = false;
};

struct ClientSecurity {
  /// The player's key. By default, the key in `player_key_file()`, which is created on first use.
  std::optional<KeyPair> key;
  /// The only server that it accepts. Without this, it remembers the key that a server has on the
  /// first connection, and refuses any other key from then on.
  std::optional<PublicKey> server_key;
  /// Where it remembers them. By default, in `known_servers_file()`.
  std::filesystem::path known_servers;
  /// No encryption, as in release 1. It can connect only to a server that also sets this.
  bool is_plaintext = false;
};

/// UDP, over IPv4 and IPv6. By default each datagram is encrypted and authenticated as a whole.
/// ENet's own headers cannot be, so only a plaintext connection is framed by ENet, and has only
/// IPv4. Either end can be the Godot addon.
class EnetTransport : public Transport {
 public:
  class Host;

  /// For a server. If the port is 0, the system chooses a port. Pass the server's
  /// `ServerOptions::peers_per_origin`.
  static Result<EnetTransport> listen(const Address& address,
                                      int32_t peers_per_origin = ServerOptions{}.peers_per_origin,
                                      const ServerSecurity& security = {});
  static Result<EnetTransport> listen(const Address& address, const ServerSecurity& security);
  /// For a client. Returns immediately. Packets sent before it has connected are lost.
  static Result<EnetTransport> connect(const Address& server, const ClientSecurity& security = {});

  EnetTransport(EnetTransport&& other) noexcept;
  EnetTransport& operator=(EnetTransport&& other) noexcept;
  ~EnetTransport() override;

  std::optional<Delivered> receive() override;
  void send(PeerId to, std::span<const uint8_t> bytes) override;
  bool is_connecting() const override;
  void flush() override;
  void keep(PeerId peer) override;
  void close(PeerId peer) override;

  Address own_address() const;
  std::optional<Address> address_of(PeerId peer) const;
  /// On a server, its own key. On a client, the key that the server showed, even if it was refused.
  /// Empty until then, and for a plaintext connection.
  std::optional<PublicKey> server_key() const;
  Traffic traffic() const;

  /// Blocks until a datagram or a signal arrives, or `duration_us` has elapsed.
  void wait(int32_t duration_us) const;
  static void wait_for_any(std::span<const EnetTransport* const> transports, int32_t duration_us);

 private:
  explicit EnetTransport(std::unique_ptr<Host> host);

  std::unique_ptr<Host> host_;
};

/// Closes the server and runs it for another 0.4 s, so that its players receive the reason before
/// the transport is destroyed.
void shut_down(ActionNetServer& server, EnetTransport& transport, std::string_view text = {});

}  // namespace actionnet
