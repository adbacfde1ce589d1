#include "fuzzer/server/fuzz_client.hpp"

#include "actionnet/internal/rooms/room_packets.hpp"

namespace actionnet::kit {

FuzzClient::FuzzClient(std::unique_ptr<Transport> transport, const packets::Refusal& game,
                       PeerStage goal, bool offers_rooms)
    : transport_(std::move(transport)),
      goal_(goal),
      offers_rooms_(offers_rooms),
      context_{{game.layout, game.schema}} {}

void FuzzClient::update(Time now, std::vector<Bytes>& heard) {
  for (int left = 256; left > 0; --left) {
    const std::optional<Delivered> delivered = transport_->receive();
    if (!delivered) break;
    if (delivered->is_disconnect) peer_stage_ = PeerStage::dropped;
    const Result<Packet> packet = decode_packet(delivered->bytes);
    if (!packet || peer_stage_ == PeerStage::dropped) continue;
    if (is_one_of<packets::Welcome>(*packet)) heard.push_back(encode_packet(*packet));
    take(*packet);
  }
  if (requests_.is_due((has_arrived_ ? 50 : 15) * millisecond_us, now)) shake_hands();
}

void FuzzClient::take(const Packet& packet) {
  using namespace packets;
  ServerFacts& server_facts = context_.server_facts;
  if (const auto* welcome = std::get_if<Welcome>(&packet);
      welcome != nullptr && peer_stage_ == PeerStage::unknown) {
    peer_stage_ = PeerStage::pending;
    server_facts.challenge = welcome->challenge;
    context_.is_in_room = (welcome->features & rooms_extension.bit) != 0;
  } else if (const auto* pong = std::get_if<Pong>(&packet)) {
    server_facts.tick = pong->tick;
    has_arrived_ = has_arrived_ || goal_ == PeerStage::pending;
  } else if (const auto* fragment = std::get_if<Snapshot>(&packet)) {
    take_piece(*fragment);
  } else if (is_one_of<packets::Refusal>(packet) && !has_arrived_) {
    has_arrived_ = goal_ == PeerStage::unknown;
    if (!has_arrived_) peer_stage_ = PeerStage::dropped;
  } else if (is_one_of<Spawned>(packet) && peer_stage_ == PeerStage::pending) {
    peer_stage_ = PeerStage::loading;
  } else if (is_one_of<packets::Frames>(packet) && peer_stage_ == PeerStage::loading) {
    peer_stage_ = PeerStage::playing;
    has_arrived_ = true;
  } else if (is_one_of<Goodbye>(packet)) {
    peer_stage_ = PeerStage::dropped;
  }
}

void FuzzClient::take_piece(const packets::Snapshot& fragment) {
  if (peer_stage_ != PeerStage::loading) return;
  context_.server_facts.tick = fragment.tick;
  if (fragment.age == 0) receipt_ = {fragment.tick, 0, fragment.count};
  if (fragment.age != 0) peer_stage_ = PeerStage::playing;
  has_arrived_ = has_arrived_ || peer_stage_ == goal_;
}

void FuzzClient::shake_hands() {
  ServerFacts& server_facts = context_.server_facts;
  if (peer_stage_ == PeerStage::dropped) return;
  if (peer_stage_ == PeerStage::unknown) {
    // A refusal shows that the transport is connected, and leaves the peer unknown.
    const uint32_t schema = server_facts.schema + (goal_ == PeerStage::unknown ? 1 : 0);
    const packets::Hello hello{
        .features = second_revision_extension.bit | (offers_rooms_ ? rooms_extension.bit : 0),
        .schema = schema};
    if (!has_arrived_) send(encode_packet(hello));
    return;
  }
  send(encode_packet(packets::Ping{++server_facts.sequence}));
  if (has_arrived_ || goal_ == PeerStage::pending) return;
  if (peer_stage_ == PeerStage::pending) {
    send(context_.is_in_room ? encode_room_packet(packets::Join{.challenge = server_facts.challenge,
                                                                .display_name = "fuzz"})
                             : encode_packet(packets::Spawn{server_facts.challenge}));
  } else if (receipt_) {
    send(encode_packet(*receipt_));
  } else if (context_.is_in_room) {
    send(encode_room_packet(packets::Receipt{1 << 30}));
  }
}

void FuzzClient::send(std::span<const uint8_t> bytes) {
  transport_->send(PeerId::server, bytes);
  transport_->flush();
}

void FuzzClient::say_goodbye() {
  send(encode_packet(packets::Goodbye{}));
  transport_->close(PeerId::server);
}

}  // namespace actionnet::kit
