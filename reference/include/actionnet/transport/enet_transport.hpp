#pragma once

// Part of the target actionnet::enet.

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "actionnet/transport/address.hpp"
#include "actionnet/transport/transport.hpp"

namespace actionnet {

/// UDP through ENet. Packets are framed as by Godot's ENetMultiplayerPeer and
/// `SceneMultiplayer.send_bytes`, so either end can be Godot. Godot's own traffic is ignored.
class EnetTransport : public Transport {
 public:
  /// For a server. If the port is 0, the system chooses a port. Pass the server's
  /// `ServerOptions::peers_per_origin`.
  static Result<EnetTransport> listen(const Address& address,
                                      int32_t peers_per_origin = ServerOptions{}.peers_per_origin);
  /// For a client. Returns immediately. Packets sent before ENet has connected are lost.
  static Result<EnetTransport> connect(const Address& server);

  EnetTransport(EnetTransport&& other) noexcept;
  EnetTransport& operator=(EnetTransport&& other) noexcept;
  ~EnetTransport() override;

  std::optional<Delivered> receive() override;
  void send(PeerId to, std::span<const uint8_t> bytes) override;
  void flush() override;
  void keep(PeerId peer) override;
  void close(PeerId peer) override;

  Address own_address() const;
  std::optional<Address> address_of(PeerId peer) const;
  Traffic traffic() const;

  /// Blocks until a datagram or a signal arrives, or `duration_us` has elapsed.
  void wait(int32_t duration_us) const;
  static void wait_for_any(std::span<const EnetTransport* const> transports, int32_t duration_us);

 private:
  class Host;
  explicit EnetTransport(std::unique_ptr<Host> host);

  std::unique_ptr<Host> host_;
};

/// Closes the server and runs it for another 0.4 s, so that its players receive the reason before
/// the transport is destroyed.
void shut_down(ActionNetServer& server, EnetTransport& transport, std::string_view text = {});

}  // namespace actionnet
