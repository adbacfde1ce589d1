// Noise, a channel, and either side of a sealed connection, among forged and repeated datagrams.

#include "actionnet/internal/wire/packet_codec.hpp"
#include "fuzzer/families/families.hpp"
#include "generator/cases/sealing/sealed_peers.hpp"

namespace actionnet::kit {
namespace {

Bytes any_content(Rng& rng) {
  return any_bytes(rng, rng.one_in(30) ? 1160 : rng.pick({0, 1, 8, 9, 20}));
}

Bytes any_control(Rng& rng) {
  Bytes message = path_message(rng.pick<uint8_t>({0, 1, 2, 3, 4, 4, 5, 6, 15, 16, 255}));
  message.resize(
      message[0] > sealing::controls::busy || rng.one_in(2) ? rng.pick({9, 9, 9, 8, 10, 0}) : 1);
  return message;
}

Bytes any_data(Rng& rng, ScriptedPeer& peer) {
  if (rng.one_in(8)) peer.skip(rng.pick({1, 1022, 1023, 1024, 60'000}));
  return rng.one_in(3) ? peer.control(any_control(rng)) : peer.packet(any_content(rng));
}

// What has been sent, for an attacker to send again, late or changed.
class Eavesdropper {
 public:
  /// Usually the datagram itself.
  Bytes pass(Rng& rng, const Bytes& datagram) {
    seen_.push_back(datagram);
    if (!rng.one_in(4)) return datagram;
    const Bytes chosen = rng.one_in(2) ? datagram : any_of(rng, seen_);
    return rng.one_in(2) ? chosen : mangled(rng, chosen);
  }

 private:
  std::vector<Bytes> seen_;
};

void draw_noise(Draft& draft) {
  Rng& rng = draft.rng;
  const std::array parties{NoiseParty{any_key(rng), any_key(rng)},
                           NoiseParty{any_key(rng), any_key(rng)}};
  std::vector<Hex> payloads(rng.between(3, 7));
  for (Hex& payload : payloads) payload.bytes = any_bytes(rng, edgy(rng, 0, 130));
  draft.recorder.begin_case("sealing.public_key", parties[0].secret);
  draft.recorder.begin_case("sealing.noise", Hex{any_bytes(rng, edgy(rng, 0, 70))}, parties[0],
                            parties[1], payloads);
}

int64_t any_counter(Rng& rng) {
  const int64_t edge = int64_t{1} << rng.pick({10, 16, 17, 31, 32, 47});
  return rng.one_in(3) ? 0 : edge - rng.pick({0, 1, 5, 1024});
}

void draw_channel(Draft& draft) {
  Rng& rng = draft.rng;
  const ChannelSetup setup{any_key(rng), any_key(rng), static_cast<uint16_t>(edgy(rng, 0, 8191)),
                           any_counter(rng), any_counter(rng)};
  draft.recorder.begin_case("sealing.channel", "c", setup);
  sealing::Channel peer({as_secret(setup.receiving)}, setup.slot, setup.received);
  std::vector<Hex> waiting;
  for (int turn = 0; turn < 4; ++turn) {
    for (int left = 4; left > 0; --left) {
      if (rng.one_in(3)) peer.skip(rng.pick({1, 1021, 1022, 1023, 1024, 30'000, 64'511}));
      const Bytes content = any_content(rng);
      const sealing::ByteSpan sealed = peer.seal(rng.one_in(3), content).value();
      waiting.push_back({{sealed.begin(), sealed.end()}});
    }
    std::vector<Hex> given(5);
    for (Hex& one : given) {
      one = waiting[waiting.size() - rng.between(1, std::min(narrow(std::ssize(waiting)), 6))];
      if (rng.one_in(8)) one.bytes = mangled(rng, one.bytes);
    }
    draft.recorder.step("sealing.open", "c", given);
    if (rng.one_in(3)) draft.recorder.step("sealing.skip", "c", edgy(rng, 0, 1 << 20));
    draft.recorder.step("sealing.seal", "c",
                        std::vector<SealedContent>{{rng.one_in(3), {any_content(rng)}}});
  }
}

uint16_t any_limit(Rng& rng) { return rng.pick<uint16_t>({0, 1, 1, 2, 3, 64, 64}); }

// It answers a challenge, now and then.
void visit_server(Rng& rng, SealingTalk& talk, ScriptedSealingClient& visitor, Eavesdropper& wire) {
  if (rng.one_in(6)) visitor.path = any_bytes(rng, rng.pick({0, 1, 40}));
  Bytes datagram = visitor.initiation();
  if (visitor.has_channel() && !rng.one_in(8)) {
    datagram = any_data(rng, visitor);
  } else if (visitor.has_response() && !rng.one_in(4)) {
    if (rng.one_in(8)) visitor.secret = any_key(rng);
    datagram = visitor.finish(any_bytes(rng, rng.pick({0, 0, 4, 64, 65})));
  }
  for (const Bytes& reply : talk.give(visitor, wire.pass(rng, datagram))) {
    Bytes message = visitor.has_channel() ? visitor.open(reply) : Bytes{};
    if (message.size() != sealing::path_message_bytes || rng.one_in(3)) continue;
    message[0] = sealing::controls::answer;
    talk.give(visitor, wire.pass(rng, visitor.control(message)));
  }
}

void draw_sealing_server(Draft& draft) {
  Rng& rng = draft.rng;
  const SealingServerSetup setup{any_key(rng),   any_key(rng),
                                 any_limit(rng), static_cast<uint16_t>(any_limit(rng) + 1),
                                 any_limit(rng), any_limit(rng)};
  SealingTalk talk(draft.recorder, setup, any_time(rng));
  std::vector<ScriptedSealingClient> visitors;
  Eavesdropper wire;
  for (int turn = 0; turn < 30; ++turn) {
    if (visitors.empty() || rng.one_in(9)) {
      visitors.emplace_back(rng, Bytes{static_cast<uint8_t>(turn)},
                            rng.pick<uint64_t>({0, 7, 7, 0x1'0000'0007}));
    }
    visit_server(rng, talk, visitors[rng.between(1, narrow(std::ssize(visitors))) - 1], wire);
    if (rng.one_in(10)) talk.pass(rng.pick({1, 5'000'000, 10'000'000}));
    if (rng.one_in(8)) {
      talk.update_after(rng.pick({0, 5'000'000, 9'999'999, 10'000'000, 20'000'000}));
    }
    const uint32_t peer = rng.between(1, 4);
    if (rng.one_in(5)) talk.send(peer, any_content(rng));
    if (rng.one_in(25)) talk.close(peer);
    if (rng.one_in(40)) talk.give(wire.pass(rng, encode_packet(packets::Hello{})));
  }
}

Bytes any_server_datagram(Rng& rng, ScriptedSealingServer& server, const Bytes& initiation) {
  if (server.has_channel() && !rng.one_in(8)) return any_data(rng, server);
  if (rng.one_in(4)) return Bytes{packets::Refusal::kind};
  if (rng.one_in(3)) return ScriptedSealingServer::retry(initiation, rng.pick<uint8_t>({0, 1, 2}));
  return server.response(initiation, rng.pick<uint16_t>({0, 300, 8191, 8192}));
}

void draw_sealing_client(Draft& draft) {
  Rng& rng = draft.rng;
  ScriptedSealingServer server(rng);
  SealingClientSetup setup{any_key(rng), any_key(rng), {}, {any_bytes(rng, rng.pick({0, 4, 64}))}};
  if (rng.one_in(2)) {
    write_all(setup.server.bytes, public_key_of(rng.one_in(5) ? setup.seed : server.secret).bytes);
  }
  SealingTalk talk(draft.recorder, setup, any_time(rng));
  const Bytes initiation = talk.update_after(rng.pick({0, 900'000})).at(0);
  Eavesdropper wire;
  for (int turn = 0; turn < 16; ++turn) {
    const int32_t gap_us = rng.pick({0, 1, 25'000, 49'999, 125'000, 249'999, 500'000});
    if (rng.one_in(4)) talk.pass(gap_us);
    if (rng.one_in(2)) talk.update_after(gap_us);
    if (rng.one_in(4)) talk.send(1, any_content(rng));
    if (rng.one_in(60)) talk.close(1);
    if (rng.one_in(3)) continue;
    for (const Bytes& reply :
         talk.give(wire.pass(rng, any_server_datagram(rng, server, initiation)))) {
      server.take_finish(reply);
    }
  }
}

}  // namespace

Families sealing_families() {
  return {{"sealing", "noise", "sealing.noise", draw_noise},
          {"sealing", "channel", "sealing.replay", draw_channel},
          {"sealing", "server", "sealing.session", draw_sealing_server},
          {"sealing", "client", "sealing.client", draw_sealing_client}};
}

}  // namespace actionnet::kit
