// The sealing layer's cases in which the port is the server.

#include "actionnet/internal/wire/packet_codec.hpp"
#include "generator/builtin_cases.hpp"
#include "generator/cases/sealing/sealed_peers.hpp"

namespace actionnet::kit {
namespace {

namespace controls = sealing::controls;
using Visitor = ScriptedSealingClient;

SealingServerSetup any_server(Rng& rng, SealingServerSetup limits = {}) {
  limits.secret = any_key(rng);
  limits.seed = any_key(rng);
  return limits;
}

Bytes with_flipped_bit(Bytes bytes, size_t index) {
  bytes[index] ^= 1;
  return bytes;
}

Bytes resized(Bytes bytes, size_t size) {
  bytes.resize(size);
  return bytes;
}

void add_initiations(Recorder& recorder) {
  Rng rng = recorder.begin_group("server/repeats",
                                 "A repeated initiation gets the same response, for 10 s, and only "
                                 "on the same path and until the handshake has finished.",
                                 {"sealing.initiation"});
  SealingTalk talk(recorder, any_server(rng));
  Visitor first(rng, {1});
  talk.give(first, first.initiation());
  talk.give(first, with_flipped_bit(with_flipped_bit(first.initiation(), 99), 1));
  talk.give_all({{{{1, 0}}, {}, {first.initiation()}}});
  talk.connect(first);
  for (const int32_t duration_us : {0, 9'999'999, 1}) {
    talk.update_after(duration_us);
    talk.give_all({{{first.path}, {}, {first.initiation()}}});
  }

  rng = recorder.begin_group("server/ignored",
                             "Other kinds, other sizes and keys of low order get no reply.",
                             {"sealing.datagrams", "sealing.initiation"});
  SealingTalk ignoring(recorder, any_server(rng));
  Visitor second(rng, {});
  std::vector<CarriedDatagram> junk{{},
                                    {{}, {}, {resized(second.initiation(), 99)}},
                                    {{}, {}, {resized(second.initiation(), 101)}}};
  for (const uint8_t kind : std::initializer_list<uint8_t>{0xC0, 0xC2, 0xC3, 0xC4, 0x41}) {
    junk.push_back({{}, {}, {second.initiation()}});
    junk.back().bytes.bytes[0] = kind;
  }
  for (const PublicKey& key : low_order_keys()) {
    junk.push_back({{}, {}, {second.initiation()}});
    std::ranges::copy(key.bytes, junk.back().bytes.bytes.begin() + 1 + sealing::cookie_bytes);
  }
  ignoring.give_all(junk);
  ignoring.connect(second);

  rng = recorder.begin_group("server/plaintext", "A hello is told why it gets no welcome.",
                             {"sealing.plaintext"});
  const Bytes hello = encode_packet(packets::Hello{});
  SealingTalk telling(recorder, any_server(rng));
  for (const Bytes& bytes :
       {hello, resized(hello, 99), resized(hello, 1160), resized(hello, 1161),
        with_flipped_bit(hello, 0), with_flipped_bit(hello, 4), sealing::unacceptable_hello()}) {
    telling.give_all({{{{7}}, {}, {bytes}}});
  }
}

void add_cookies(Recorder& recorder) {
  Rng rng = recorder.begin_group("server/cookies",
                                 "Under load it asks for a cookie, which is for one key and one "
                                 "path, and lasts for this period and the next.",
                                 {"sealing.cookies", "sealing.initiation"});
  for (const std::vector<int32_t>& waits_us : {std::vector<int32_t>{},
                                               {9'999'999, 1, 9'999'999},
                                               {10'000'000, 10'000'000},
                                               {35'000'000, 9'000'000}}) {
    SealingTalk talk(recorder, any_server(rng, {.unproved = 0}));
    Visitor visitor(rng, Bytes(40, 9), 5);
    Visitor thief(rng, visitor.path, 5);
    talk.give(visitor, visitor.initiation());
    thief.cookie = visitor.cookie;
    talk.give(thief, thief.initiation());
    talk.give_all({{{Bytes(39, 9)}, Origin{5}, {visitor.initiation()}}});
    for (const int32_t wait_us : waits_us) talk.update_after(wait_us);
    talk.connect(visitor);
  }

  rng = recorder.begin_group(
      "server/handshake-limits",
      "Only a handshake with a cookie counts against its origin, and loopback has no limit.",
      {"sealing.initiation"});
  SealingTalk talk(recorder, any_server(rng, {.unproved = 2, .handshakes = 6, .per_origin = 1}));
  uint8_t path = 0;
  for (int round = 0; round < 2; ++round) {
    for (const uint64_t origin : {7, 7, 7, 7, 0, 0, 8, 9}) {
      Visitor visitor(rng, {++path}, origin);
      talk.give(visitor, visitor.initiation());
      if (!visitor.has_response()) talk.give(visitor, visitor.initiation());
    }
    talk.update_after(10'000'000);
  }
}

void add_finishes(Recorder& recorder) {
  Rng rng = recorder.begin_group("server/finish",
                                 "A changed finish spoils nothing, a repeated one is confirmed "
                                 "again, and the session has the handshake's path.",
                                 {"sealing.finish"});
  for (const size_t greeting_bytes : {0, 64, 65}) {
    SealingTalk talk(recorder, any_server(rng));
    Visitor visitor(rng, {1}, 4);
    talk.give(visitor, visitor.initiation());
    const Bytes finish = visitor.finish(Bytes(greeting_bytes, 0xAB));
    for (const size_t index : {1, 2, 3, 50, 66}) {
      talk.give(visitor, with_flipped_bit(finish, index));
    }
    talk.give(visitor, visitor.packet({1}));
    talk.give_all({{{{2}}, Origin{5}, {finish}},
                   {{{3}}, {}, {finish}},
                   {{{1}}, {}, {with_flipped_bit(finish, 66)}}});
    talk.give(visitor, visitor.packet({2}));
    talk.close(2);
    talk.give(visitor, finish);
  }

  rng = recorder.begin_group("server/one-key",
                             "The first static key that decrypts is the only one that can finish.",
                             {"sealing.finish"});
  SealingTalk fixing(recorder, any_server(rng));
  Visitor fickle(rng, {1});
  fixing.give(fickle, fickle.initiation());
  const Bytes first = fickle.finish();
  fixing.give(fickle, with_flipped_bit(first, 66));
  fickle.secret = any_key(rng);
  fixing.give(fickle, fickle.finish());
  fixing.give(fickle, first);

  rng = recorder.begin_group(
      "server/session-limits",
      "A client over a limit is told so, and a session that ends makes room.", {"sealing.finish"});
  SealingTalk full(recorder, any_server(rng, {.per_origin = 1, .sessions = 4}));
  uint8_t path = 0;
  for (const uint64_t origin : {7, 7, 0, 0, 8, 0, 7}) {
    Visitor visitor(rng, {++path}, origin);
    const Bytes finish = full.connect(visitor);
    full.give(visitor, visitor.packet({path}));
    if (path == 6) full.close(2);
    if (path == 2 || path == 6) full.give(visitor, finish);
  }
}

void add_sessions(Recorder& recorder) {
  Rng rng =
      recorder.begin_group("server/control", "Only a whole message of a known type has an effect.",
                           {"sealing.control", "sealing.session"});
  SealingTalk talk(recorder, any_server(rng));
  Visitor visitor(rng, {1});
  talk.connect(visitor);
  for (const Bytes& content : {Bytes{}, Bytes{controls::close, 0}, Bytes{controls::busy}, Bytes{0},
                               Bytes{15, 1}, Bytes{16}, Bytes{255, 1},
                               path_message(controls::challenge), path_message(controls::probe)}) {
    talk.give(visitor, visitor.control(content));
  }
  for (const Bytes& content : {Bytes{}, Bytes{controls::close}, Bytes(1160, 5)}) {
    talk.give(visitor, visitor.packet(content));
  }
  for (const Bytes& packet : {Bytes{}, Bytes(1161, 1), Bytes{1, 2}}) talk.send(2, packet);
  talk.send(3, {1});
  talk.close(3);
  talk.give(visitor, visitor.control({controls::close}));
  talk.give(visitor, visitor.packet({1}));
  talk.send(2, {1});

  rng = recorder.begin_group("server/silence", "Only an accepted datagram keeps a session alive.",
                             {"sealing.session"});
  SealingTalk waiting(recorder, any_server(rng));
  std::vector<Visitor> visitors;
  for (const uint8_t path : std::initializer_list<uint8_t>{1, 2, 3}) {
    Visitor& added = visitors.emplace_back(rng, Bytes{path});
    waiting.give(added, added.initiation());
  }
  for (const size_t index : {2, 0, 1}) waiting.connect(visitors[index]);
  const Bytes repeated = visitors[0].packet({1});
  waiting.give(visitors[0], repeated);
  waiting.update_after(29'999'999);
  waiting.give(visitors[0], repeated);
  waiting.give(visitors[1], visitors[1].control({}));
  for (const int32_t duration_us : {1, 29'999'998, 1}) waiting.update_after(duration_us);
}

void add_moves(Recorder& recorder) {
  Rng rng = recorder.begin_group("server/paths",
                                 "A session moves only when its new path has answered a challenge, "
                                 "which no smaller or older datagram draws.",
                                 {"sealing.paths"});
  SealingTalk talk(recorder, any_server(rng, {.per_origin = 1}));
  Visitor visitor(rng, {1}, 7);
  talk.connect(visitor);
  const Bytes late = visitor.packet(Bytes(9, 1));
  const auto answer_to = [&](const SealingTalk::Sent& sent) {
    Bytes answer = visitor.open(sent.at(0));
    answer.at(0) = controls::answer;
    return answer;
  };
  visitor.path = {2};
  visitor.origin = Origin{8};
  talk.give(visitor, visitor.packet(Bytes(8, 2)));
  talk.give(visitor, late);
  const Bytes first = answer_to(talk.give(visitor, visitor.packet(Bytes(9, 3))));
  talk.give(visitor, visitor.control(path_message(controls::probe)));
  talk.send(2, {4});
  talk.give(visitor, visitor.control(with_flipped_bit(first, 8)));
  talk.give(visitor, visitor.packet(first));
  talk.give_all({{{{1}}, Origin{7}, {visitor.control(first)}}});
  visitor.path = {3};
  const Bytes second = answer_to(talk.give(visitor, visitor.control(first)));
  const Bytes overtaken = visitor.control(second);
  talk.give_all({{{{1}}, Origin{7}, {visitor.packet(Bytes(9, 5))}}});
  talk.give(visitor, overtaken);
  talk.send(2, {6});
  talk.give_all({{{{1}}, Origin{7}, {visitor.packet(Bytes(9, 7))}}});
  for (const uint64_t origin : {7, 8}) {
    Visitor neighbour(rng, {9, static_cast<uint8_t>(origin)}, origin);
    talk.connect(neighbour);
  }
  talk.give_all({{{{4}}, {}, {visitor.control({controls::close})}}});
}

}  // namespace

void add_sealing_server_cases(VectorFiles& files) {
  const auto add = [](Recorder& recorder) {
    for (const auto part : {add_initiations, add_cookies, add_finishes, add_sessions, add_moves}) {
      part(recorder);
    }
  };
  add_files(files, "sealing", {{"server", add}});
}

}  // namespace actionnet::kit
