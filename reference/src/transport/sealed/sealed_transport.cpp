#include "actionnet/transport/sealed_transport.hpp"

#include <utility>

#include "actionnet/internal/transport/sealed_sides.hpp"
#include "actionnet/internal/world/codec.hpp"

namespace actionnet {
namespace {

// A path is the carrier's PeerId.
class TransportCarrier : public Carrier {
 public:
  explicit TransportCarrier(Transport& transport) : transport_(transport) {}

  std::optional<Datagram> receive() override {
    const std::optional<Delivered> one = transport_.receive();
    if (!one) return std::nullopt;
    Datagram datagram{{}, one->origin, one->bytes, one->is_disconnect};
    write_value(datagram.path, one->peer);
    return datagram;
  }
  void send(const sealing::Path& path, std::span<const uint8_t> bytes) override {
    transport_.send(peer_on(path), bytes);
  }
  void flush() override { transport_.flush(); }
  void keep(const sealing::Path& path) override { transport_.keep(peer_on(path)); }
  void close(const sealing::Path& path) override { transport_.close(peer_on(path)); }

 private:
  static PeerId peer_on(const sealing::Path& path) {
    return path.empty() ? PeerId::server : ByteReader({path.begin(), path.size()}).read<PeerId>();
  }

  Transport& transport_;
};

}  // namespace

SealedTransport SealedTransport::server(Transport& carrier, const KeyPair& key, Clock clock,
                                        int32_t peers_per_origin) {
  return SealedTransport(std::make_unique<SealedServer>(std::make_unique<TransportCarrier>(carrier),
                                                        key, std::move(clock), peers_per_origin));
}

SealedTransport SealedTransport::client(Transport& carrier, const KeyPair& key,
                                        const PublicKey& server_key, Clock clock) {
  return SealedTransport(std::make_unique<SealedClient>(
      std::make_unique<TransportCarrier>(carrier), key, trust_only(server_key), std::move(clock)));
}

}  // namespace actionnet
