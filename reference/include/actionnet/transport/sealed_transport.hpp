#pragma once

// Part of the target actionnet::sealing.

#include <functional>
#include <memory>

#include "actionnet/sealing/key_pair.hpp"
#include "actionnet/transport/transport.hpp"

namespace actionnet {

/// Encrypts and authenticates a transport of your own, as EnetTransport does for UDP. That
/// transport, the `carrier`, must outlive this object, and must carry datagrams of up to 1180
/// bytes. `clock` gives the same time as you pass to `pump`.
class SealedTransport : public Transport {
 public:
  using Clock = std::function<Time()>;

  static SealedTransport server(Transport& carrier, const KeyPair& key, Clock clock,
                                int32_t peers_per_origin = ServerOptions{}.peers_per_origin);
  /// It accepts only the server that has `server_key`.
  static SealedTransport client(Transport& carrier, const KeyPair& key, const PublicKey& server_key,
                                Clock clock);

  std::optional<Delivered> receive() override { return side_->receive(); }
  void send(PeerId to, std::span<const uint8_t> bytes) override { side_->send(to, bytes); }
  bool is_connecting() const override { return side_->is_connecting(); }
  void flush() override { side_->flush(); }
  void keep(PeerId peer) override { side_->keep(peer); }
  void close(PeerId peer) override { side_->close(peer); }

 private:
  explicit SealedTransport(std::unique_ptr<Transport> side) : side_(std::move(side)) {}

  std::unique_ptr<Transport> side_;
};

}  // namespace actionnet
