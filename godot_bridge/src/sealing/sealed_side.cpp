#include "sealing/sealed_side.hpp"

namespace actionnet::godot {
namespace {

// SceneMultiplayer.send_bytes begins a packet with this, and so does ActionNetLink.
constexpr uint8_t raw_command = 3;

bool is_of_the_match(const RpcPacket& packet) {
  return packet.mode == TransferMode::unreliable && packet.bytes.size() > 1 &&
         packet.bytes.size() <= 1 + limits::packet_bytes && packet.bytes[0] == raw_command;
}

}  // namespace

const SealedSide::Connection* SealedSide::find(int32_t id) const {
  const auto found = connections_.find(id);
  return found != connections_.end() ? &found->second : nullptr;
}

std::vector<int32_t> SealedSide::ids() const {
  std::vector<int32_t> all;
  for (const auto& [id, connection] : connections_) all.push_back(id);
  return all;
}

void SealedSide::send_datagram(const Remote& to, std::span<const uint8_t> datagram) const {
  static const LastingName function("send");
  call(carrier_, function, to.address, to.number, Bytes(datagram.begin(), datagram.end()));
}

void SealedSide::hang_up(const Remote& remote) const {
  static const LastingName function("hang_up");
  call(carrier_, function, remote.number);
}

void SealedSide::add(int32_t id, Connection connection, bool has_rpcs) {
  const PeerId peer = connection.peer;
  if (has_rpcs) {
    connection.rpcs = std::make_unique<RpcChannel>(
        [this, peer](std::span<const uint8_t> message) { send_sealed(peer, message, true); },
        [this, id](RpcPacket packet) {
          arrivals.push_back({id, std::move(packet)});
        },
        now_);
  }
  ids_[peer] = id;
  connections_[id] = std::move(connection);
  connected.push_back(id);
}

void SealedSide::remove(int32_t id) {
  const Connection gone = std::move(connections_.extract(id).mapped());
  ids_.erase(gone.peer);
  disconnected.push_back(id);
  hang_up(gone.remote);
}

void SealedSide::take(const sealing::Event& event) {
  using enum sealing::Event::Kind;
  const auto found = ids_.find(event.peer);
  if (found == ids_.end()) return;
  const int32_t id = found->second;
  Connection& connection = connections_[id];
  if (event.kind == packet) {
    Bytes bytes{raw_command};
    bytes.insert(bytes.end(), event.bytes.begin(), event.bytes.end());
    arrivals.push_back({id, {.bytes = std::move(bytes)}});
  }
  if (event.kind == message && connection.rpcs) connection.rpcs->receive(event.bytes, now_);
  if (event.kind == moved) connection.remote = remote_at(event.bytes);
  if (event.kind == ended) remove(id);
}

void SealedSide::lose(int32_t number) {
  for (const int32_t id : ids()) {
    if (connections_[id].remote.number == number) disconnect(id);
  }
}

void SealedSide::update() {
  update_side();
  for (auto& [id, connection] : connections_) {
    if (connection.rpcs) connection.rpcs->update(now_);
  }
}

void SealedSide::send(int32_t to, const RpcPacket& packet) {
  if (to > 0) return send_one(to, packet);
  for (const int32_t id : ids()) {
    if (-id != to) send_one(id, packet);
  }
}

void SealedSide::send_one(int32_t id, const RpcPacket& packet) {
  const Connection* connection = find(id);
  if (connection == nullptr) return;
  if (is_of_the_match(packet)) {
    send_sealed(connection->peer, std::span(packet.bytes).subspan(1), false);
  } else if (connection->rpcs && !connection->rpcs->send(packet, now_)) {
    complain("over 32 MB of reliable packets are waiting for the peer " + std::to_string(id) +
             ", so its connection is closed");
    disconnect(id);
  }
}

void SealedSide::disconnect(int32_t id) {
  const Connection* connection = find(id);
  if (connection == nullptr) return;
  if (connection->rpcs) connection->rpcs->update(now_);
  close_sealed(connection->peer);
  remove(id);
}

void SealedSide::close() {
  for (const int32_t id : ids()) disconnect(id);
}

}  // namespace actionnet::godot
