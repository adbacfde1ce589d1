// The sealing layer's cases in which the port is the client.

#include "generator/builtin_cases.hpp"
#include "generator/cases/sealing/sealed_peers.hpp"

namespace actionnet::kit {
namespace {

SealingClientSetup any_client(Rng& rng, const Bytes& greeting = {}) {
  return {any_key(rng), any_key(rng), {}, {greeting}};
}

void update_at_each(SealingTalk& talk, const std::vector<int32_t>& gaps_us) {
  for (const int32_t gap_us : gaps_us) talk.update_after(gap_us);
}

void answer_client(SealingTalk& talk, ScriptedSealingServer& server, uint16_t slot = 300) {
  server.take_finish(talk.give(server.response(talk.update_after(0).at(0), slot)).at(0));
}

void add_client_handshakes(Recorder& recorder) {
  Rng rng = recorder.begin_group("client/handshake",
                                 "It repeats each message until the next arrives, and may send as "
                                 "soon as it has the response.",
                                 {"sealing.client"});
  for (const size_t greeting_bytes : {0, 64}) {
    ScriptedSealingServer server(rng);
    SealingTalk talk(recorder, any_client(rng, Bytes(greeting_bytes, 7)));
    talk.send(1, {1});
    const Bytes initiation = talk.update_after(700'000).at(0);
    update_at_each(talk, {49'999, 1, 30'000});
    const Bytes response = server.response(initiation, greeting_bytes == 0 ? 0 : 8191);
    server.take_finish(talk.give(response).at(0));
    talk.give(response);
    talk.send(1, {2});
    update_at_each(talk, {49'999, 1, 2'000'000});
    talk.give(server.packet(Bytes(greeting_bytes, 3)));
    update_at_each(talk, {249'999, 1, 249'999, 1});
    talk.pass(100'000);
    talk.give(server.control({}));
    update_at_each(talk, {150'000, 99'999, 1});
  }

  rng = recorder.begin_group("client/forged", "A response that fails changes nothing.",
                             {"sealing.client", "sealing.noise", "sealing.datagrams"});
  ScriptedSealingServer server(rng);
  SealingTalk talk(recorder, any_client(rng));
  const Bytes initiation = talk.update_after(0).at(0);
  talk.give(server.response(initiation, 8192));
  const Bytes response = server.response(initiation, 5);
  std::vector<CarriedDatagram> forged{{}, {{}, {}, {initiation}}};
  for (const size_t index : {0, 1, 32, 33, 80, 81, 98, 99}) {
    Bytes& bytes = forged.emplace_back(CarriedDatagram{{}, {}, {response}}).bytes.bytes;
    bytes.resize(std::max(bytes.size(), index + 1));
    bytes[index] ^= 0x80;
  }
  for (const PublicKey& key : low_order_keys()) {
    std::ranges::copy(
        key.bytes,
        forged.emplace_back(CarriedDatagram{{}, {}, {response}}).bytes.bytes.begin() + 1);
  }
  talk.give_all(forged);
  talk.give(response);

  rng = recorder.begin_group("client/server-key",
                             "It shows its own key only to the server that it expects.",
                             {"sealing.client"});
  for (const uint8_t change : std::initializer_list<uint8_t>{0x00, 0x01, 0x80}) {
    SealingClientSetup setup = any_client(rng);
    write_all(setup.server.bytes, public_key_of(server.secret).bytes);
    setup.server.bytes.back() ^= change;
    SealingTalk wary(recorder, setup);
    const Bytes first = wary.update_after(0).at(0);
    wary.give(server.response(first, 8192));
    wary.give(server.response(first, 1));
    wary.send(1, {1});
    wary.update_after(50'000);
    wary.close(1);
  }

  rng = recorder.begin_group("client/retry",
                             "Only a retry for its own key, with a new cookie, counts.",
                             {"sealing.client", "sealing.cookies"});
  SealingTalk retrying(recorder, any_client(rng));
  const Bytes opening = retrying.update_after(0).at(0);
  Bytes other = ScriptedSealingServer::retry(opening, 1);
  other[16] ^= 1;
  Bytes longer = ScriptedSealingServer::retry(opening, 1);
  longer.push_back(1);
  for (const Bytes& retry :
       {other, longer, ScriptedSealingServer::retry(opening, 0),
        ScriptedSealingServer::retry(opening, 2), ScriptedSealingServer::retry(opening, 2),
        ScriptedSealingServer::retry(opening, 0)}) {
    retrying.give(retry);
    retrying.update_after(1000);
  }
  retrying.update_after(2'000'000);
  retrying.give(server.response(opening, 1));
  retrying.give(ScriptedSealingServer::retry(opening, 3));
  retrying.update_after(1000);
}

void add_sealed_endings(Recorder& recorder) {
  namespace controls = sealing::controls;
  Rng rng =
      recorder.begin_group("client/control", "It answers a challenge, and ends when it is told to.",
                           {"sealing.control", "sealing.client"});
  for (const uint8_t last : std::initializer_list<uint8_t>{controls::close, controls::busy}) {
    ScriptedSealingServer server(rng);
    SealingTalk talk(recorder, any_client(rng));
    answer_client(talk, server);
    Bytes longer = path_message(controls::challenge, 1);
    longer.push_back(1);
    for (const Bytes& content :
         {path_message(controls::challenge, last), longer, Bytes{controls::challenge},
          path_message(controls::answer), Bytes{last, 0}, Bytes{15}, Bytes{16, 1}}) {
      talk.give(server.control(content));
    }
    talk.give(server.packet({last}));
    talk.give_all({{{}, {}, {server.control({last})}}, {{}, {}, {server.packet({1})}}});
    talk.send(1, {1});
    talk.update_after(300'000);
    talk.close(1);
  }

  rng = recorder.begin_group("client/close", "It says so three times if it has a channel.",
                             {"sealing.control"});
  for (const int steps : {0, 1, 2}) {
    ScriptedSealingServer server(rng);
    SealingTalk talk(recorder, any_client(rng));
    if (steps > 0) answer_client(talk, server);
    if (steps > 1) talk.give(server.packet({}));
    talk.close(1);
    talk.close(1);
    if (steps > 0) talk.give(server.packet({1}));
    talk.update_after(300'000);
  }

  rng = recorder.begin_group("client/plaintext",
                             "After a second it asks, and believes a refusal only then, and only "
                             "from a server that has sent no retry.",
                             {"sealing.plaintext"});
  for (const bool has_retry : {false, true}) {
    SealingTalk talk(recorder, any_client(rng));
    const Bytes initiation = talk.update_after(600'000).at(0);
    talk.update_after(999'999);
    talk.give(Bytes{packets::Refusal::kind});
    update_at_each(talk, {1, 249'999, 1});
    talk.give(sealing::plaintext_goodbye());
    if (has_retry) talk.give(ScriptedSealingServer::retry(initiation, 1));
    talk.give(Bytes{packets::Refusal::kind, 7});
    talk.update_after(250'000);
  }
}

}  // namespace

void add_sealing_client_cases(VectorFiles& files) {
  const auto add = [](Recorder& recorder) {
    add_client_handshakes(recorder);
    add_sealed_endings(recorder);
  };
  add_files(files, "sealing", {{"client", add}});
}

}  // namespace actionnet::kit
