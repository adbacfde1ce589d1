// Conversations with a server or a client. In the net layer a port may have any policy, so only its
// reports are compared: each begins with a scripted handshake, and ends before any deadline that
// the policy could move. In the layers tuning and links, anything may happen.

#include "fuzzer/families/families.hpp"
#include "fuzzer/random/random_packets.hpp"
#include "generator/cases/net/scripted_clients.hpp"
#include "generator/cases/net/scripted_server.hpp"
#include "generator/cases/tuning/recorded_match.hpp"

namespace actionnet::kit {
namespace {

constexpr int turns_of_talk = 24;

bool is_under_policy(const Draft& draft) { return has_policy(draft.recorder.layer()); }
bool is_adaptive(const Draft& draft) { return draft.recorder.layer() == "links"; }

AdaptiveSetup any_adaptive_setup(Draft& draft) {
  if (!is_adaptive(draft)) return {};
  Rng& rng = draft.rng;
  const int32_t least = rng.pick({0, 0, 2});
  return {{rng.pick({0, 17, 100, 250}), rng.pick({1000, 4000, 20'000, 256'000})},
          {least, rng.between(least, 12), 1000 * rng.pick({0, 20, 50})},
          rng.pick({0, 0, 0, 5, 20}),
          rng.one_in(5) ? 0 : links_extension.bit};
}

// It may report on the last stamp that the side sent to that peer.
Stamp any_stamp(Rng& rng, const Conversation& talk, uint32_t peer) {
  Stamp stamp = RandomRecords(rng).make<Stamp>();
  for (const Json& packet : talk.packets_sent()) {
    if (packet["peer"] != peer ||
        !from_json(member(member(packet, "stamp"), "number"), stamp.heard)) {
      continue;
    }
    stamp.held_ms = rng.pick<uint8_t>({0, 3, 254});
  }
  return stamp;
}

Replication any_replication(Rng& rng) {
  return rng.pick({Replication::state, Replication::inputs});
}

// Time passes with no update, or so much of it that a deadline does.
void let_time_slip(Rng& rng, Conversation& talk) {
  if (rng.one_in(12)) talk.freeze(rng.pick({30, 300, 2000}));
  talk.step_ms = rng.one_in(40) ? 500 : 10;
  if (rng.one_in(12)) talk.answer_at_once();
}

int32_t any_wait_ms(Rng& rng, const Conversation& talk) {
  return talk.step_ms * rng.pick({1, 1, 2, 3, 5, 22});
}

void meddle_with_server(Rng& rng, ScriptedClients& clients, const State& start) {
  switch (rng.between(1, 30)) {
    case 1:
      return clients.ask("net.kick", static_cast<Seat>(rng.between(1, 4)), "");
    case 2:
      return clients.ask("net.disconnect", rng.between(2, 6));
    case 3:
    case 4:
      return clients.ask("net.give", random_command(rng, start));
    case 5:
      return clients.ask_for_seat(rng.between(2, 6));
    default:
      return;
  }
}

void say_something(Draft& draft, ScriptedClients& clients, uint32_t peer,
                   ServerFacts& server_facts) {
  Rng& rng = draft.rng;
  server_facts.tick = clients.tick();
  Bytes bytes = rng.one_in(60) ? any_packet(rng) : likely_client_packet(rng, server_facts);
  if (rng.one_in(30)) bytes = mangled(rng, bytes);
  // Which tick answers a resync is up to the policy.
  const Result<Packet> packet = decode_packet(bytes);
  if (packet && is_one_of<packets::Resync>(*packet) && !is_under_policy(draft)) return;
  if (is_adaptive(draft) && rng.one_in(3)) {
    return clients.say(peer, any_stamp(rng, clients, peer), rng.one_in(4) ? Bytes{} : bytes);
  }
  clients.say(peer, bytes);
}

void draw_server_talk(Draft& draft) {
  Rng& rng = draft.rng;
  State start = drill_at(any_tick(rng));
  if (is_under_policy(draft) && rng.one_in(6)) start = with_level(start, rng.between(40, 150));
  const Replication replication = any_replication(rng);
  const uint8_t interval = rng.one_in(2) ? 1 : rng.pick<uint8_t>({2, 3, 8});
  ScriptedClients clients(draft.recorder, replication, interval, start, drill(),
                          any_adaptive_setup(draft));
  const int32_t last_peer = rng.between(2, 4);
  for (int32_t peer = 2; peer <= last_peer; ++peer) {
    // A low rate may keep the snapshot from arriving as soon as `join` expects.
    if (!is_adaptive(draft)) clients.join(peer);
    if (is_adaptive(draft)) {
      const Tick first = clients.tick(1);
      clients.ask_for_seat(peer);
      clients.wait(rng.pick({50, 300}));
      clients.say(peer, packets::Progress{first, 0, 1});
    }
  }
  clients.wait(10);
  if (!is_under_policy(draft)) draft.fix_steps_so_far();

  std::array<ServerFacts, 7> peers;
  peers.fill({layout_of(drill().schema()), hash_schema(drill().schema()), challenge});
  for (int turn = 0; turn < turns_of_talk; ++turn) {
    meddle_with_server(rng, clients, start);
    while (!rng.one_in(3)) {
      const uint32_t peer = rng.between(2, rng.one_in(3) ? 6 : last_peer);
      say_something(draft, clients, peer, peers[peer]);
    }
    if (is_under_policy(draft)) let_time_slip(rng, clients);
    try {
      clients.wait(any_wait_ms(rng, clients));
    } catch (const BrokenRule&) {
      // Nobody can follow the frames for a peer that has acknowledged what it was never sent.
      draft.recorder.group().cases.back().pop_back();
      return;
    }
  }
}

// The peers load and then say nothing, for about as long as a server waits.
void draw_silence(Draft& draft) {
  Rng& rng = draft.rng;
  ScriptedClients clients(draft.recorder, Replication::state, 255, drill_at(any_tick(rng)));
  for (int32_t peer = rng.between(2, 3); peer >= 2; --peer) clients.join(peer);
  clients.step_ms = 1000;
  for (int left = rng.between(9, 12); left > 0; --left) clients.wait(1000);
}

void tell_of_states(Rng& rng, ScriptedServer& host, int32_t latest, std::vector<int32_t>& told) {
  const int32_t baseline = rng.one_in(10)  ? latest
                           : rng.one_in(2) ? told.back()
                                           : any_of(rng, told);
  host.tell_snapshot(latest, baseline, rng.one_in(20) ? 1 : 0);
  told.push_back(latest);
}

void tell_of_frames(Rng& rng, ScriptedServer& host, int32_t latest, std::vector<int32_t>& told) {
  const int32_t checkpoint = latest + 8 - narrow((raw(host.at(latest)) + 8) % 32);
  if (checkpoint >= 0 && rng.one_in(3)) host.tell_hash(checkpoint, rng.one_in(8) ? 1 : 0);
  if (rng.one_in(10)) {
    const int32_t whole = rng.pick({latest, std::clamp(checkpoint, 0, latest)});
    host.tell_snapshot(whole, whole);
  }
  const int32_t base = rng.one_in(2) ? told.back() : any_of(rng, told);
  host.tell_frames(base, latest, rng.one_in(30) ? Bytes{1} : Bytes{});
  told.push_back(latest);
}

// It answers the client's latest ping or inputs, or one that it never sent.
void answer_lately(Rng& rng, ScriptedServer& host) {
  for (const Json& packet : host.packets_sent()) {
    uint16_t heard = 0;
    if (!from_json(member(packet.back(), "sequence"), heard) || rng.one_in(2)) continue;
    heard = static_cast<uint16_t>(heard + rng.pick({0, 0, 0, 0, 9, 300}));
    host.answer(heard, rng.pick<uint8_t>({0, 3}));
  }
}

void draw_client_talk(Draft& draft) {
  Rng& rng = draft.rng;
  const Replication replication = any_replication(rng);
  const State first = two_players(any_tick(rng));
  ScriptedServer host(draft.recorder, replication, first, any_adaptive_setup(draft));
  const bool is_mid_handshake = is_under_policy(draft) && rng.one_in(3);
  if (is_mid_handshake) host.welcome();
  if (!is_mid_handshake) host.reach_playing();
  if (!is_under_policy(draft)) draft.fix_steps_so_far();

  std::vector<int32_t> told{0};
  for (int32_t turn = 0, latest = 0; turn < turns_of_talk; ++turn) {
    latest += rng.between(1, 5);
    if (is_mid_handshake) host.tell(packets::Spawned{two});
    if (replication == Replication::state) tell_of_states(rng, host, latest, told);
    if (replication == Replication::inputs) tell_of_frames(rng, host, latest, told);
    if (rng.one_in(12)) host.say(1, mangled(rng, any_packet(rng)));
    if (rng.one_in(5)) host.ask("net.hold", random_input(rng));
    if (is_under_policy(draft)) {
      answer_lately(rng, host);
      if (is_adaptive(draft) && rng.one_in(4)) host.say(1, any_stamp(rng, host, 1));
      let_time_slip(rng, host);
    }
    host.wait(any_wait_ms(rng, host));
  }
}

Route any_route(Draft& draft) {
  Rng& rng = draft.rng;
  return {rng.pick({0, 10, 50, 120}), rng.pick({0, 5, 60}), rng.pick({0, 5, 25}), rng.pick({0, 10}),
          is_adaptive(draft) ? rng.pick({0, 0, 2500, 6000}) : 0};
}

void draw_rehearsal(Draft& draft) {
  Rng& rng = draft.rng;
  const ServerSetup setup{any_replication(rng), rng.pick<uint8_t>({1, 2, 4, 9}), challenge};
  State start = drill_at(any_tick(rng));
  if (is_adaptive(draft) && rng.one_in(4)) start = with_a_heap(rng, rng.between(60, 200));
  RecordedMatch match(rng, setup, start, drill_id(),
                      is_adaptive(draft) ? std::optional(any_adaptive_setup(draft)) : std::nullopt);
  match.server().route = any_route(draft);
  RecordedMatch::Side& client = match.add_client(any_route(draft));
  client.every_us = rng.pick({7000, 16'667, 33'333});
  for (int turn = 0; turn < 4; ++turn) {
    match.play(rng.between(200, 900));
    if (rng.one_in(6)) client.stall(rng.between(50, 900));
    if (rng.one_in(6)) match.server().stall(rng.between(50, 900));
    if (rng.one_in(4)) client.spoils_a_hash = true;
    if (rng.one_in(4)) client.route = any_route(draft);
  }
  record_side(draft.recorder, rng.one_in(2) ? client : match.server());
}

}  // namespace

Families conversation_families() {
  return {{"net", "server", "net.tick", draw_server_talk},
          {"net", "client", "net.confirm", draw_client_talk},
          {"tuning", "server", "tuning.server", draw_server_talk},
          {"tuning", "silence", "tuning.server", draw_silence},
          {"tuning", "client", "tuning.client", draw_client_talk},
          {"tuning", "match", "tuning.client", draw_rehearsal},
          {"links", "server", "links.sending", draw_server_talk},
          {"links", "client", "links.sending", draw_client_talk},
          {"links", "match", "links.policy", draw_rehearsal}};
}

}  // namespace actionnet::kit
