#pragma once

// It is part of actionnet::enet.

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "actionnet/transport/address.hpp"
#include "actionnet/transport/transport.hpp"

namespace actionnet {

/// UDP by way of ENet, framed as Godot's ENetMultiplayerPeer and `SceneMultiplayer.send_bytes`
/// frame it, so that either end can be Godot. Godot's own traffic is passed over.
class EnetTransport : public Transport {
 public:
  /// For a server. With the port 0, the system chooses one. Give it
  /// `ServerOptions::peers_per_origin`.
  static Result<EnetTransport> listen(const Address& address,
                                      int32_t peers_per_origin = ServerOptions{}.peers_per_origin);
  /// For a client. It returns at once; what is sent before ENet has connected is lost.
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

  /// Until a datagram or a signal comes, or the time has passed.
  void wait(int32_t duration_us) const;
  static void wait_for_any(std::span<const EnetTransport* const> transports, int32_t duration_us);

 private:
  class Host;
  explicit EnetTransport(std::unique_ptr<Host> host);

  std::unique_ptr<Host> host_;
};

/// Closes the server, and runs it for 0.4 s more, so that its players learn why before the
/// transport goes.
void shut_down(ActionNetServer& server, EnetTransport& transport, std::string_view text = {});

}  // namespace actionnet
