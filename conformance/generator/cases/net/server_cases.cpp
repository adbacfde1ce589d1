// The net layer's cases in which the port is the server.

#include "generator/builtin_cases.hpp"
#include "generator/cases/net/scripted_clients.hpp"

namespace actionnet::kit {
namespace {

void add_greetings(Recorder& recorder) {
  const uint32_t schema = hash_schema(drill().schema());
  recorder.begin_group("server/hello",
                       "A hello is welcomed as often as it comes, with no feature that the server "
                       "lacks; nothing else from a stranger is answered.",
                       {"net.hello"});
  ScriptedClients clients(recorder, Replication::inputs, 3);
  const Json welcome{{"version", 1},
                     {"features", 0},
                     {"challenge", challenge},
                     {"replication", "inputs"},
                     {"interval", 3}};
  for (const Packet& packet : {Packet{packets::Ping{}},
                               {packets::Spawn{challenge}},
                               {packets::Goodbye{}},
                               {packets::Welcome{}}}) {
    clients.say(2, packet);
  }
  clients.say(2, Bytes{1, 'A', 'N', 'E', 'T'});
  clients.say(3, packets::Hello{1, 9, 0xFFFF0000, schema});
  clients.wait(50, {{fact(3, "welcome", welcome)}, {anything_to(2)}});
  clients.say(3, packets::Hello{7, 9, 0, 0});
  clients.wait(50, {{fact(3, "welcome", welcome)}, {fact(3, "refusal")}});

  recorder.begin_group("server/refusals",
                       "The version is checked before the game, and that before the seats; a "
                       "refusal describes the game, and leaves the peer a stranger.",
                       {"net.hello", "wire.hello"});
  ScriptedClients refused(recorder);
  for (uint32_t peer = 10; peer < 14; ++peer) refused.ask_for_seat(peer);
  refused.say(2, packets::Hello{2, 3, 0, schema + 1});
  refused.say(3, packets::Hello{.schema = schema + 1});
  refused.greet(4);
  refused.wait(10, {{refusal_for(2, "other_version"), refusal_for(4, "full"),
                     fact(3, "refusal",
                          {{"reason", "other_game"},
                           {"lowest", 1},
                           {"highest", 1},
                           {"name", "drill"},
                           {"schema", schema},
                           {"layout", to_json(layout_of(drill().schema()))}})}});
  refused.say(4, packets::Ping{});
  refused.wait(10, {{}, {anything_to(4)}});

  recorder.begin_group("server/origins", "One address may have 16 peers, and loopback any number.",
                       {"net.hello"});
  ScriptedClients crowd(recorder);
  for (uint32_t peer = 10; peer <= 26; ++peer) {
    crowd.greet(peer, Origin{0x7F000001});
    crowd.greet(peer + 100);
  }
  crowd.greet(27, Origin{5});
  crowd.wait(10, {{fact(25, "welcome"), refusal_for(26, "busy"), fact(27, "welcome"),
                   fact(126, "welcome")}});

  recorder.begin_group("server/pending",
                       "The 129th handshake pushes out the oldest, whatever its number, and none "
                       "lasts past 20 s however much it says.",
                       {"net.hello"});
  ScriptedClients flood(recorder);
  for (uint32_t peer = 300; peer > 172; --peer) flood.greet(peer);
  flood.wait(10, {{}, {{{"goodbye", Json::object()}}}});
  flood.greet(2);
  flood.wait(10, {{goodbye_for(300, "busy"), fact(2, "welcome")}, {fact(299, "goodbye")}});
  flood.say(300, packets::Spawn{challenge});
  flood.greet(2);
  flood.wait(19'990, {{goodbye_for(299, "timed_out")}, {fact(2, "goodbye"), anything_to(300)}});
  flood.wait(10, {{goodbye_for(2, "timed_out")}});
}

void add_seating(Recorder& recorder) {
  recorder.begin_group("server/spawn",
                       "A seat needs the challenge, is the lowest free, and is given once; the one "
                       "who asks last is told that it is full.",
                       {"net.spawn", "net.tick"});
  ScriptedClients clients(recorder, Replication::state, 2, two_players());
  for (const uint32_t peer : {2, 3, 4}) clients.greet(peer);
  clients.say(2, packets::Spawn{challenge + 1});
  clients.send_inputs(2, 0, clients.tick(), clients.tick(5), {firing});
  clients.wait(
      50, {{}, {fact(2, "spawned"), fact(2, "snapshot"), fact(2, "pong"), fact(2, "goodbye")}});
  for (const uint32_t peer : {4, 4, 3, 2}) clients.say(peer, packets::Spawn{challenge});
  clients.wait(50, {{fact(4, "spawned", {{"seat", 3}}), fact(3, "spawned", {{"seat", 4}}),
                     goodbye_for(2, "full")},
                    {},
                    {fact(4, "spawned", {{"seat", 3}})}});
  clients.say(3, packets::Spawn{challenge});
  clients.wait(10, {{fact(3, "spawned", {{"seat", 4}})}});

  recorder.begin_group("server/seat-reuse",
                       "A seat is left and taken on one tick, without its inputs; and one that is "
                       "given up before its tick never joins.",
                       {"net.tick", "net.goodbye", "net.inputs"});
  ScriptedClients turns(recorder, Replication::inputs, 1);
  turns.join(2);
  const Tick loaded = turns.join(3);
  turns.send_inputs(2, 1, loaded, turns.tick(9), {firing});
  turns.say(2, packets::Goodbye{Reason::kicked});
  turns.ask_for_seat(4);
  turns.ask_for_seat(5);
  turns.say(5, packets::Goodbye{});
  turns.wait(250,
             {{fact(4, "spawned", {{"seat", 1}}),
               fact(3, "frame", {{"tick", raw(turns.tick(1))}, {"leaves", {1}}, {"joins", {1}}})},
              {fact(2, "goodbye")}});
}

void add_inputs(Recorder& recorder) {
  recorder.begin_group("server/inputs",
                       "Each tick has its own input or repeats the last and says so. The first to "
                       "come stands, and late ones and far ones count for nothing.",
                       {"net.inputs", "net.tick"});
  for (const Tick origin : origins) {
    ScriptedClients clients(recorder, Replication::inputs, 1, drill_at(tick_after(origin, -5)));
    const Tick loaded = clients.join(2);
    const Tick now = clients.tick();
    const auto at = [now](int32_t later) { return tick_after(now, later); };
    const auto repeats = [&](int32_t later, const std::vector<int>& seats) {
      return fact(2, "frame", {{"tick", raw(at(later))}, {"repeats", seats}});
    };
    clients.send_inputs(2, 2, loaded, at(6), {braking, firing});
    clients.send_inputs(2, 1, loaded, at(5),
                        {braking, braking, braking, firing, firing, {}, {}, firing});
    for (const int32_t far : {-10'000, 10'000}) {
      clients.send_inputs(2, 3, loaded, at(far), {braking});
    }
    clients.send_inputs(2, 4, loaded, at(121), {braking, {}});
    clients.wait(150, {{repeats(1, {}), repeats(6, {}), repeats(7, {1})}});
    clients.send_inputs(2, 6, clients.tick(), at(7), {braking});
    clients.wait(2000, {{repeats(119, {1}), repeats(120, {}), repeats(121, {1})}});
  }

  recorder.begin_group("server/pongs",
                       "A pong names what it answers, where the server is, how far ahead the "
                       "inputs are, and how many it has missed.",
                       {"net.sequence"});
  ScriptedClients clients(recorder);
  clients.greet(2);
  clients.say(2, packets::Ping{0xFFFF});
  clients.wait(10, {{fact(2, "pong",
                          {{"sequence", 0},
                           {"heard", 0xFFFF},
                           {"tick", 0},
                           {"part", 153},
                           {"ahead", 0},
                           {"missed", 0}})}});
  clients.say(2, packets::Ping{0});
  clients.wait(40, {{fact(2, "pong", {{"sequence", 1}, {"heard", 0}, {"tick", 1}, {"part", 51}})}});
  const Tick loaded = clients.join(2);
  clients.send_inputs(2, 4, loaded, clients.tick(3), {{}, {}, {}, {}, {}});
  clients.send_inputs(2, 5, loaded, clients.tick(8), {firing});
  clients.wait(200, {{fact(2, "pong", {{"heard", 5}, {"ahead", 8}, {"missed", 2}})},
                     {fact(2, "pong", {{"heard", 4}})}});
  clients.say(2, packets::Ping{6});
  clients.wait(10, {{fact(2, "pong", {{"heard", 6}, {"ahead", 0}, {"missed", 10}})}});

  recorder.begin_group(
      "server/stall",
      "A server that has been held up runs a quarter of a second's ticks, and drops the rest.",
      {"net.tick"});
  ScriptedClients stalled(recorder);
  stalled.join(2);
  stalled.wait(50);
  stalled.freeze(3000);
  stalled.wait(10, {{fact(2, "state", {{"tick", raw(stalled.tick(14))}})}});
}

void add_state_replication(Recorder& recorder) {
  recorder.begin_group(
      "server/pieces",
      "A level goes in pieces until the client has them all, and nothing else goes before that.",
      {"net.whole"});
  ScriptedClients loading(recorder, Replication::state, 2,
                          with_four_fragments(*start_match(drill())));
  const auto fragment = [](int index) {
    return fact(2, "snapshot", {{"tick", 1}, {"age", 0}, {"index", index}, {"count", 4}});
  };
  loading.ask_for_seat(2);
  loading.wait(500, {{fact(2, "state", {{"tick", 1}})}, {}, {whole_for(2)}});
  loading.say(2, packets::Progress{Tick{1}, 0, 1, {std::array<uint8_t, 1>{1}}});
  loading.say(2, packets::Progress{Tick{2}, 0, 4});
  loading.say(2, packets::Progress{Tick{1}, 1, 4});
  loading.send_inputs(2, 1, Tick{1});
  loading.wait(2000, {{fragment(1), fragment(3)}, {fragment(0), fragment(2)}, {whole_for(2)}});
  loading.say(2, packets::Progress{Tick{1}, 0, 4});
  loading.wait(50, {{baseline_of(2, Tick{1})}, {whole_for(2)}});

  recorder.begin_group("server/baselines",
                       "A delta is against the latest snapshot that was acknowledged, never one "
                       "that was not sent, is too old, or was overtaken.",
                       {"net.state", "net.inputs"});
  for (const Tick origin : origins) {
    ScriptedClients clients(recorder, Replication::state, 2,
                            drill_at(Tick{(raw(origin) - 6) & ~1U}));
    const Tick loaded = clients.join(2);
    const auto at = [loaded](int32_t later) { return tick_after(loaded, later); };
    const auto expect_baseline = [&](int32_t duration_ms, Tick baseline) {
      clients.wait(duration_ms, {{baseline_of(2, baseline)}, {}, {baseline_of(2, baseline)}});
    };
    clients.wait(
        150, {{fact(2, "state", {{"tick", raw(at(3))}}), fact(2, "state", {{"tick", raw(at(5))}})},
              {fact(2, "state", {{"tick", raw(at(4))}})},
              {baseline_of(2, loaded)}});
    clients.send_inputs(2, 0xFFFE, at(4));
    expect_baseline(50, loaded);
    clients.send_inputs(2, 1, at(7));
    clients.send_inputs(2, 0xFFFF, at(5));
    expect_baseline(2200, at(7));
    clients.send_inputs(2, 2, at(9));
    expect_baseline(50, at(7));
  }

  recorder.begin_group("server/effects",
                       "A snapshot has the effects since its baseline, for a second at most.",
                       {"net.state"});
  ScriptedClients clients(recorder);
  const Tick loaded = clients.join(2);
  const Tick fired = clients.tick(3);
  const auto with_effects = [](Tick tick, const Json& effects) {
    return fact(2, "state", {{"tick", raw(tick)}, {"effects", effects}});
  };
  const Json shot = Json::array({{{"tick", raw(fired)}, {"effect", {{"kind", 0}, {"key", 1}}}}});
  clients.send_inputs(2, 1, loaded, fired, {{firing.buttons}});
  clients.wait(1100, {{with_effects(fired, shot), with_effects(tick_after(fired, 58), shot),
                       with_effects(tick_after(fired, 60), Json::array())}});
  clients.send_inputs(2, 2, loaded, clients.tick(3), {{}, {}, {firing.buttons}});
  const Tick again = clients.tick(3);
  clients.wait(100);
  clients.send_inputs(2, 3, again);
  clients.wait(50, {{baseline_of(2, again)}, {}, {fact(2, "state", {{"effects", Json::array()}})}});
}

void add_input_replication(Recorder& recorder) {
  recorder.begin_group("server/frames",
                       "Frames are repeated until they are acknowledged, commands and all, with a "
                       "hash on every 32nd tick.",
                       {"net.frames"});
  for (const Tick origin : origins) {
    ScriptedClients clients(recorder, Replication::inputs, 1,
                            drill_at(Tick{(raw(origin) | 31) - 20}));
    const Tick loaded = clients.join(2);
    clients.ask("net.give", Command{GameCommand{drill().reward, {1, 5}}});
    clients.wait(50, {{base_of(2, loaded)}, {fact(2, "snapshot"), fact(2, "hash")}});
    const Json known = fact(2, "frame", {{"tick", raw(clients.tick())}, {"hash", clients.hash()}});
    const Tick acknowledged = clients.tick();
    clients.wait(50, {{known}});
    clients.send_inputs(2, 1, acknowledged);
    const Json checkpoint = fact(2, "hash", {{"tick", raw(origin) / 32 * 32 + 32}});
    clients.wait(300, {{base_of(2, acknowledged), checkpoint}, {known}, {checkpoint}});
  }

  recorder.begin_group("server/large-frame",
                       "A frame that no packet holds is bridged by a whole snapshot, and an old "
                       "acknowledgement does not undo that.",
                       {"net.frames", "net.whole"});
  ScriptedClients clients(recorder, Replication::inputs, 1);
  const Tick loaded = clients.join(2);
  const Tick before = clients.tick();
  for (int i = 0; i < 13; ++i) {
    clients.ask("net.give", Command{Spawn{{.type = BodyType::fixed, .position = px(900, 10 * i)}}});
  }
  clients.wait(50, {{base_of(2, loaded)}, {whole_for(2)}});
  clients.send_inputs(2, 1, before);
  const Tick bridge = clients.tick(1);
  clients.wait(50, {{fact(2, "state", {{"tick", raw(bridge)}})}, {fact(2, "frames")}});
  clients.say(2, packets::Progress{bridge, 0, 1});
  clients.send_inputs(2, 2, before);
  clients.wait(50, {{base_of(2, bridge)}, {whole_for(2)}});
}

void add_resyncs(Recorder& recorder) {
  recorder.begin_group("server/resync",
                       "A resync gets the state of that very tick, once however often it comes, "
                       "and another not within a second.",
                       {"net.resync"});
  for (const Replication way : {Replication::state, Replication::inputs}) {
    ScriptedClients clients(recorder, way);
    const Tick loaded = clients.join(2);
    clients.say(2, packets::Resync{loaded});
    clients.wait(50, {{}, {whole_for(2)}});
    clients.wait_for(Tick{32});
    const Json healing =
        fact(2, "state", {{"tick", 32}, {"baseline", "none"}, {"hash", clients.hash()}});
    clients.wait(way == Replication::state ? 600 : 3000);
    const Tick second = Tick{raw(clients.tick()) / 32 * 32};
    clients.send_inputs(2, 1, Tick{way == Replication::state ? 30U : 40U});
    clients.say(2, packets::Resync{Tick{32}});
    clients.wait(50, {{healing}, {fact(2, "frames")}, {whole_for(2)}});
    clients.say(2, packets::Progress{Tick{32}, 0, 1});
    clients.say(2, packets::Resync{Tick{32}});
    clients.wait(50, {{way == Replication::state ? baseline_of(2, Tick{32}) : base_of(2, Tick{32})},
                      {whole_for(2)}});
    clients.say(2, packets::Resync{second});
    clients.wait(890, {{}, {whole_for(2)}});
    clients.wait(100, {{whole_for(2)}});
  }
}

void add_endings(Recorder& recorder) {
  recorder.begin_group("server/misbehaviour",
                       "Each offence costs the offender its seat and nobody else anything; it is "
                       "told why for a second, and then forgotten.",
                       {"net.misbehaviour", "net.goodbye"});
  const Bytes junk{0xFF, 0xFF};
  for (const Bytes& offence :
       {Bytes{4, 0}, Bytes{99}, encode_packet(packets::Spawned{two}),
        encode_packet(packets::Inputs{.count = 1, .bytes = {junk}}),
        encode_packet(packets::Inputs{.ack = ShortTick{7}}),
        encode_packet(packets::Progress{Tick{7}}), encode_packet(packets::Resync{Tick{7}})}) {
    ScriptedClients clients(recorder);
    clients.join(2);
    clients.join(3);
    clients.say(2, offence);
    clients.wait(50, {{goodbye_for(2, "misbehaved"), fact(3, "state")},
                      {fact(2, "snapshot"), fact(3, "goodbye")}});
    clients.wait(690);
    clients.greet(2);
    clients.wait(260, {{goodbye_for(2, "misbehaved")}, {}, {goodbye_for(2, "misbehaved")}});
    clients.wait(10);
    clients.greet(2);
    clients.wait(10, {{fact(2, "welcome")}, {fact(2, "goodbye")}});
  }

  recorder.begin_group("server/flood",
                       "2000 packets at once are allowed, and 1 more for each millisecond.",
                       {"net.misbehaviour"});
  ScriptedClients flood(recorder);
  flood.greet(2);
  for (const int count : {2000, 10, 11}) {
    for (int i = 0; i < count; ++i) flood.say(2, packets::Spawn{});
    flood.wait(
        10, count == 11 ? Rules{{goodbye_for(2, "misbehaved")}} : Rules{{}, {fact(2, "goodbye")}});
  }

  recorder.begin_group("server/silence",
                       "A seated peer has 10 s to say something, and as long to take a piece; and "
                       "is sent nothing once it has gone.",
                       {"net.silence", "net.whole"});
  ScriptedClients quiet(recorder, Replication::inputs, 200);
  quiet.join(2);
  quiet.ask_for_seat(3);
  quiet.wait(5000);
  quiet.say(3, packets::Ping{});
  quiet.wait(5000, {{}, {fact(2, "goodbye"), fact(3, "goodbye")}});
  quiet.wait(10, {{goodbye_for(2, "timed_out")}});
  quiet.wait(1100, {{goodbye_for(3, "timed_out")}});
  quiet.wait(500, {{}, {anything_to(2), anything_to(3)}});

  recorder.begin_group(
      "server/closing",
      "A kick carries its text, and a server that has closed tells everyone and admits nobody.",
      {"net.goodbye"});
  ScriptedClients closing(recorder);
  closing.join(2);
  closing.join(3);
  closing.greet(4);
  closing.wait(10);
  closing.ask("net.kick", one, "Zoë, no \"spam\"");
  closing.wait(50, {{fact(2, "goodbye", {{"reason", "kicked"}, {"text", "Zoë, no \"spam\""}})}});
  closing.ask("net.close");
  closing.say(5, packets::Hello{2, 2});
  closing.wait(50, {{goodbye_for(3, "closed"), goodbye_for(4, "closed"), refusal_for(5, "closed")},
                    {goodbye_for(2, "closed")}});
}

void add_all_to_server(Recorder& recorder) {
  for (const auto add : {add_greetings, add_seating, add_inputs, add_state_replication,
                         add_input_replication, add_resyncs, add_endings}) {
    add(recorder);
  }
}

}  // namespace

void add_server_cases(VectorFiles& files) {
  add_files(files, "net", {{"server", add_all_to_server}});
}

}  // namespace actionnet::kit
