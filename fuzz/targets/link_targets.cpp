// What an authenticated peer can say to congestion control, and to the Godot addon's RPC channel.

#include "sealing/rpc_channel.hpp"
#include "targets/chunks.hpp"

namespace actionnet::kit::targets {
namespace {

// The first byte of each chunk is the time since the one before. Gives the rest.
std::span<const uint8_t> after_pause(const Bytes& chunk, Time& now) {
  ByteReader in(chunk);
  const uint32_t pause = in.read<uint8_t>();
  now = Time{raw(now) + pause * pause * pause};
  return in.take(in.remaining());
}

void run_stamps(const Bytes& input) {
  constexpr int32_t most_rate = 256'000;
  Time now{UINT32_MAX - second_us};
  Pacer pacer(most_rate, server_pacing, now);
  for (const Bytes& chunk : split(input)) {
    std::span<const uint8_t> packet = after_pause(chunk, now);
    const std::span<const uint8_t> whole = packet;
    pacer.advance(now);
    const std::optional<Stamp> stamp = take_stamp(packet);
    Bytes again(packet.begin(), packet.end());
    if (stamp) insert_stamp(again, 0, *stamp);
    expect(std::ranges::equal(again, whole), "a stamp encodes back to the same bytes");
    pacer.receive(whole.size(), stamp);
    for (int left = 20; left > 0 && pacer.may_send(Priority::state); --left) {
      pacer.send(100, Priority::state);
    }
    const int32_t rate = pacer.controller().rate();
    expect(rate >= RateController::least_rate && rate <= most_rate, "the rate stays in its range");
  }
}

Bytes any_stamp(Rng& rng) {
  const auto small = [&](int32_t most) { return static_cast<uint16_t>(rng.between(0, most)); };
  Bytes chunk{static_cast<uint8_t>(rng.between(30, 60))};
  insert_stamp(chunk, 1,
               {small(30), small(30), static_cast<uint8_t>(small(60)), small(2000), small(60'000)});
  return chunk;
}

void run_rpcs(const Bytes& input) {
  Time now{};
  size_t delivered_bytes = 0;
  godot::RpcChannel channel(
      [](auto message) {
        expect(message.size() <= limits::packet_bytes, "a message fits a datagram");
      },
      [&](const godot::RpcPacket& packet) { delivered_bytes += packet.bytes.size(); }, now);
  for (const Bytes& chunk : split(input)) {
    Bytes message{16};
    write_all(message, after_pause(chunk, now));
    channel.receive(message, now);
    const auto mode = static_cast<godot::TransferMode>(message.size() % 3);
    expect(channel.send({message.back(), mode, Bytes(40 * message.size())}, now),
           "little is waiting");
    channel.update(now);
  }
  expect(delivered_bytes <= input.size(), "no more is delivered than was sent");
}

// A message that a real channel sends.
Bytes any_rpc_message(Rng& rng) {
  Chunks sent;
  godot::RpcChannel channel(
      [&](auto message) { sent.emplace_back(message.begin(), message.end()); }, {}, Time{});
  channel.send(
      {static_cast<uint8_t>(rng.between(0, 9)), static_cast<godot::TransferMode>(rng.between(0, 2)),
       Bytes(rng.one_in(20) ? 1110 : rng.between(0, 20))},
      Time{});
  channel.update(Time{});
  return any_of(rng, sent);
}

template <Bytes (*Invent)(Rng&)>
Target chunked_target(std::string_view name, void (*run)(const Bytes&)) {
  const auto mutate = [](Rng& rng, const Bytes& input, const Change& change) {
    return changed_chunks(rng, input, change, [&] { return Invent(rng); });
  };
  return {name, 8192, run, mutate, [] { return invented_seeds(Invent); }};
}

}  // namespace

Target stamp_target() { return chunked_target<any_stamp>("stamp", run_stamps); }
Target rpc_target() { return chunked_target<any_rpc_message>("rpc", run_rpcs); }

}  // namespace actionnet::kit::targets
