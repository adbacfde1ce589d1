#include "actionnet/transport/simulated_network.hpp"

#include <utility>

namespace actionnet {

std::optional<Delivered> SimulatedNetwork::ClientTransport::receive() {
  std::optional<Bytes> bytes = down.receive(now_us_);
  if (!bytes) return std::nullopt;
  last_ = std::move(*bytes);
  return Delivered{PeerId::server, Origin::loopback, last_};
}

void SimulatedNetwork::ClientTransport::send(PeerId /*to*/, std::span<const uint8_t> bytes) {
  traffic.sent_bytes += std::ssize(bytes) + overhead_bytes;
  up.send(bytes, now_us_);
}

void SimulatedNetwork::ClientTransport::reconnect() {
  ++reconnections_;
  up.lose_all();
  down.lose_all();
}

std::optional<Delivered> SimulatedNetwork::ServerTransport::receive() {
  size_t client = 0;
  for (ClientTransport& transport : network_.transports_) {
    if (std::optional<Bytes> bytes = transport.up.receive(network_.now_us)) {
      last_ = std::move(*bytes);
      return Delivered{network_.present_peer_of(client), Origin{raw(peer_of(client))}, last_, false,
                       transport.key ? &*transport.key : nullptr};
    }
    ++client;
  }
  return std::nullopt;
}

void SimulatedNetwork::ServerTransport::send(PeerId to, std::span<const uint8_t> bytes) {
  const size_t client = (raw(to) - raw(peer_of(0))) % most_clients;
  if (client >= network_.transports_.size() || network_.present_peer_of(client) != to) return;
  ClientTransport& transport = network_.transports_[client];
  transport.traffic.received_bytes += std::ssize(bytes) + overhead_bytes;
  transport.down.send(bytes, network_.now_us);
}

}  // namespace actionnet
