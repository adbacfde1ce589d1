#include "sealing/rpc_channel.hpp"

#include "actionnet/internal/rooms/letters.hpp"
#include "actionnet/internal/sealing/datagrams.hpp"
#include "actionnet/internal/world/codec.hpp"

namespace actionnet::godot {
namespace {

enum class BodyKind : uint8_t { piece = 1, receipt, fragment };

constexpr int32_t most_rpc_bytes_per_s = 4'000'000;
// It tolerates a shorter queue than the match's own packets do, so RPCs slow down first.
constexpr PacerProfile rpc_pacing{30 * millisecond_us, 800};
constexpr size_t rpc_fragment_bytes = 1100;
constexpr size_t most_unreliable_bytes = 1 << 16;

bool is_later(uint32_t sequence, uint32_t than) {
  return static_cast<int32_t>(sequence - than) > 0;
}

Bytes body_of(const auto&... values) {
  Bytes body;
  (write_value(body, values), ...);
  return body;
}

// Calls `use(index, count, bytes)` for each fragment, of which there is at least one.
void for_each_fragment(std::span<const uint8_t> bytes, auto use) {
  const size_t count =
      std::max<size_t>((bytes.size() + rpc_fragment_bytes - 1) / rpc_fragment_bytes, 1);
  for (size_t index = 0; index < count; ++index) {
    const std::span<const uint8_t> rest = bytes.subspan(index * rpc_fragment_bytes);
    use(index, count, rest.first(std::min(rest.size(), rpc_fragment_bytes)));
  }
}

}  // namespace

RpcChannel::RpcChannel(SendMessage send, Deliver deliver, Time now)
    : send_(std::move(send)),
      deliver_(std::move(deliver)),
      pacer_(most_rpc_bytes_per_s, rpc_pacing, now) {}

RpcChannel::Lane& RpcChannel::lane(uint8_t number, Time now) {
  const auto own = static_cast<uint8_t>(number % lane_count);
  const auto found = lanes_.find(own);
  if (found != lanes_.end()) return found->second;
  return lanes_.emplace(own, Lane{StreamSender(most_rpc_bytes_per_s, now)}).first->second;
}

size_t RpcChannel::backlog() const {
  size_t bytes = 0;
  for (const auto& [number, one] : lanes_) bytes += one.sender.backlog();
  return bytes;
}

bool RpcChannel::send(const RpcPacket& packet, Time now) {
  pacer_.advance(now);
  last_active_ = now;
  if (packet.mode != TransferMode::reliable && packet.bytes.size() <= most_unreliable_bytes) {
    send_unreliable(packet);
    return true;
  }
  StreamSender& sender = lane(packet.channel, now).sender;
  for_each_fragment(packet.bytes, [&](size_t index, size_t count, auto bytes) {
    Bytes letter = body_of(packet.channel, index + 1 < count);
    write_all(letter, bytes);
    sender.add(letter);
  });
  return backlog() <= 2 * most_packet_bytes;
}

// A link that has never been congested drops nothing here, however bursty the game is.
void RpcChannel::send_unreliable(const RpcPacket& packet) {
  const bool is_narrow = pacer_.is_congested() || pacer_.controller().ceiling() > 0;
  if (is_narrow && !pacer_.may_send(Priority::state)) return;
  const uint32_t sequence = ++next_sequence_;
  for_each_fragment(packet.bytes, [&](size_t index, size_t count, auto bytes) {
    Bytes body = body_of(BodyKind::fragment, packet.mode, packet.channel, sequence,
                         static_cast<uint16_t>(index), static_cast<uint16_t>(count));
    write_all(body, bytes);
    send_body(body, Priority::state);
  });
}

void RpcChannel::send_body(const Bytes& body, Priority priority) {
  send_message(pacer_.send(body.size(), priority), body);
}

void RpcChannel::send_message(const std::optional<Stamp>& stamp, const Bytes& body) {
  Bytes message{sealing::controls::first_for_engine};
  write_all(message, body);
  if (stamp) insert_stamp(message, 1, *stamp);
  send_(message);
}

void RpcChannel::receive(std::span<const uint8_t> message, Time now) {
  if (message[0] != sealing::controls::first_for_engine) return;
  std::span<const uint8_t> body = message.subspan(1);
  pacer_.advance(now);
  pacer_.receive(message.size() - 1, take_stamp(body));
  if (body.empty()) return;
  last_active_ = now;
  ByteReader in(body);
  const auto kind = in.read<BodyKind>();
  if (kind == BodyKind::fragment) return take_fragment(in);
  Lane& its = lane(in.read<uint8_t>(), now);
  const auto offset = in.read<uint32_t>();
  if (in.refusal()) return;
  if (kind == BodyKind::receipt) its.sender.take({offset});
  if (kind != BodyKind::piece || in.remaining() > limits::fragment_bytes) return;
  packets::Stream piece{offset};
  write_all(piece.bytes, in.take(in.remaining()));
  its.receiver.take(piece);
  its.owes_receipt = true;
  read_letters(its);
}

void RpcChannel::read_letters(Lane& from) {
  while (partial_bytes_ < most_partial_bytes_) {
    const std::optional<Bytes> letter = from.receiver.read();
    if (!letter || letter->size() < 2) return;
    from.partial.insert(from.partial.end(), letter->begin() + 2, letter->end());
    partial_bytes_ += letter->size() - 2;
    if ((*letter)[1] != 0) continue;
    partial_bytes_ -= from.partial.size();
    deliver_({(*letter)[0], TransferMode::reliable, std::exchange(from.partial, {})});
  }
}

void RpcChannel::take_fragment(ByteReader& in) {
  RpcPacket packet{.mode = in.read<TransferMode>()};
  packet.channel = in.read<uint8_t>();
  const auto sequence = in.read<uint32_t>();
  const auto index = in.read<uint16_t>();
  const auto count = in.read<uint16_t>();
  if (in.refusal() || index >= count || count > most_unreliable_bytes / rpc_fragment_bytes + 1) {
    return;
  }
  write_all(packet.bytes, in.take(in.remaining()));
  if (count > 1) {
    if (is_later(sequence, assembly_.sequence)) assembly_ = {sequence};
    if (sequence != assembly_.sequence) return;
    assembly_.fragments[index] = std::exchange(packet.bytes, {});
    if (assembly_.fragments.size() < count) return;
    for (const auto& [number, bytes] : assembly_.fragments) write_all(packet.bytes, bytes);
    assembly_.fragments.clear();
  }
  if (packet.mode == TransferMode::unreliable_ordered) {
    const auto [last, is_first] = last_ordered_.try_emplace(packet.channel, sequence);
    if (!is_first && !is_later(sequence, last->second)) return;
    last->second = sequence;
  }
  deliver_(std::move(packet));
}

void RpcChannel::update(Time now) {
  pacer_.advance(now);
  for (auto& [key, one] : lanes_) {
    const uint8_t number = key;
    read_letters(one);
    if (std::exchange(one.owes_receipt, false)) {
      send_body(body_of(BodyKind::receipt, number, one.receiver.have()), Priority::control);
    }
    one.sender.send(now, pacer_.controller().rtt_us(), &pacer_, [&](const packets::Stream& piece) {
      Bytes body = body_of(BodyKind::piece, number, piece.offset);
      write_all(body, piece.bytes);
      send_body(body, Priority::bulk);
    });
  }
  if (backlog() > 0) last_active_ = now;
  // A game that calls no RPCs pays for no stamps.
  if (last_active_ && has_passed(second_us, *last_active_, now)) {
    last_active_.reset();
    pacer_.forget_unconfirmed();
  }
  if (const std::optional<Stamp> stamp = last_active_ ? pacer_.bare_stamp() : std::nullopt) {
    send_message(stamp, {});
  }
}

}  // namespace actionnet::godot
