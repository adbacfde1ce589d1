#include "session/script_transport.hpp"
#include "actionnet/internal/world/codec.hpp"

namespace actionnet::godot {
namespace {

// As many as one `pump` takes, so that a flood does not pile up here.
constexpr size_t most_arrivals = 4096;

// A simulated link carries only bytes, so the peer goes in front.
Bytes labelled(PeerId peer, Origin origin, std::span<const uint8_t> bytes) {
  Bytes parcel;
  write_value(parcel, peer);
  write_value(parcel, origin);
  // One byte too many is enough to have it refused.
  write_all(parcel, bytes.first(std::min(bytes.size(), limits::packet_bytes + 1)));
  return parcel;
}

Delivered opened(const Bytes& parcel) {
  ByteReader in(parcel);
  const auto peer = in.read<PeerId>();
  const auto origin = in.read<Origin>();
  return {peer, origin, in.take(in.remaining())};
}

}  // namespace

void ScriptTransport::arrive(PeerId from, Origin origin, std::span<const uint8_t> bytes) {
  if (arrived_.size() < most_arrivals) arrived_.push_back(labelled(from, origin, bytes));
}

const PublicKey* ScriptTransport::key_of(PeerId peer) const {
  const auto found = keys_.find(peer);
  return found != keys_.end() ? &found->second : nullptr;
}

void ScriptTransport::advance(int64_t now_us) {
  now_us_ = std::max(now_us_, now_us);
  for (const Bytes& parcel : arrived_) inbound_.send(parcel, now_us_);
  arrived_.clear();
}

std::optional<Delivered> ScriptTransport::receive() {
  if (std::optional<Bytes> parcel = inbound_.receive(now_us_)) {
    received_ = std::move(*parcel);
    Delivered one = opened(received_);
    one.key = key_of(one.peer);
    return one;
  }
  // The news must not overtake a goodbye that came before it.
  const LinkConditions& conditions = inbound_.conditions;
  if (lost_.empty() ||
      now_us_ - lost_.front().since_us < conditions.rtt_us + conditions.jitter_us) {
    return std::nullopt;
  }
  const PeerId peer = lost_.front().peer;
  lost_.pop_front();
  keys_.erase(peer);
  return Delivered{.peer = peer, .is_disconnect = true};
}

void ScriptTransport::send(PeerId to, std::span<const uint8_t> bytes) {
  outbound_.send(labelled(to, {}, bytes), now_us_);
}

void ScriptTransport::flush() {
  static const LastingName function("send");
  while (const std::optional<Bytes> parcel = outbound_.receive(now_us_)) {
    const Delivered due = opened(*parcel);
    call(link_, function, due.peer, Bytes(due.bytes.begin(), due.bytes.end()));
  }
}

void ScriptTransport::keep(PeerId peer) {
  static const LastingName function("keep");
  call(link_, function, peer);
}

void ScriptTransport::close(PeerId peer) {
  static const LastingName function("release");
  call(link_, function, peer);
}

}  // namespace actionnet::godot
