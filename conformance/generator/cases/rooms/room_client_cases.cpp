// The rooms layer's cases in which the port is the client.

#include "generator/builtin_cases.hpp"
#include "generator/cases/rooms/scripted_room_server.hpp"

namespace actionnet::kit {
namespace {

void add_joining(Recorder& recorder) {
  recorder.begin_group("client/join",
                       "It joins a server that has rooms, and only spawns in one that has none.",
                       {"rooms.join"});
  const JoinSetup join{ann, anns_token, true, "Zoë", {{1, 2}}};
  Json expected = to_json(join);
  expected["challenge"] = 0xFEEDC0DE;
  ScriptedRoomServer(recorder, join)
      .welcome(rooms_extension.bit, {{fact(1, "join", expected)}, {fact(1, "spawn")}});
  ScriptedRoomServer(recorder, join).welcome(0, {{fact(1, "spawn")}, {fact(1, "join")}});

  recorder.begin_group("client/roster",
                       "It has no roster until it has all of it, and then follows each change.",
                       {"rooms.roster", "rooms.stream"});
  ScriptedRoomServer room_server(recorder);
  room_server.seat();
  const packets::Stream first =
      room_server.next_piece(1, {letters::Pass{ann, anns_token}, bob_in_seat});
  const packets::Stream second = room_server.next_piece(1, {ann_in_seat});
  room_server.say_in_room(1, first);
  room_server.post(1, {Round{3, 2, Tick{900}}});
  room_server.note(1, 0, pointing(bob, 1));
  room_server.wait_for_news({{fact(1, "receipt", {{"have", second.offset}})}});
  room_server.ask("rooms.send", bob, parlour().say, Arguments{"early"});
  room_server.say_in_room(1, second);
  room_server.wait_for_news();
  room_server.post(1, {Member{cat, "Cat", {}, false, false, false, false, {uint8_t{0}}},
                       letters::Gone{bob, Reason::left}});
  room_server.say_in_room(1, first);
  room_server.wait_for_news();

  recorder.begin_group("client/round", "A round comes into force when the ghost reaches its tick.",
                       {"rooms.rounds"});
  ScriptedRoomServer round(recorder);
  round.let_in();
  round.post(1, {Round{1, 7, Tick{1004}}});
  for (const uint32_t tick : {1003, 1004}) {
    round.show(tick);
    round.wait_for_news();
  }
}

void add_talking(Recorder& recorder) {
  const Parlour& game = parlour();
  recorder.begin_group("client/sending",
                       "Each message goes by its delivery, runs locally if it should, and is "
                       "refused past its allowance or if it is the server's.",
                       {"rooms.messages", "rooms.rates", "rooms.stream"});
  ScriptedRoomServer sender(recorder);
  sender.let_in();
  for (const char* words : {"one", "two", "three"}) {
    sender.ask("rooms.send", bob, game.say, Arguments{words});
  }
  sender.ask("rooms.send", Identity::everyone, game.wave, Arguments{Bytes{9}});
  sender.ask("rooms.send", bob, game.notice, Arguments{ann});
  sender.wait_for_news({{letter_to(1, saying(bob, "one")), letter_to(1, saying(bob, "two")),
                         fact(1, "note", {{"sequence", 0}, {"number", 2}, {"bytes", "010009"}})},
                        {letter_to(1, saying(bob, "three"))}});
  sender.wait(2010, {{fact(1, "stream", {{"offset", 0}})}, {fact(1, "note")}});

  recorder.begin_group("client/notes",
                       "An ordered note is judged against the last from the same sender, and a "
                       "stranger's is passed over.",
                       {"rooms.messages"});
  ScriptedRoomServer notes(recorder);
  notes.let_in();
  notes.note(1, 5, pointing(bob, 1));
  notes.note(1, 4, pointing(Identity::server, 2));
  notes.note(1, 3, pointing(bob, 3));
  notes.note(1, 4, pointing(Identity::server, 2));
  notes.note(1, 6, pointing(cat, 4));
  notes.wait_for_news();
  notes.post(1, {saying(bob, "hi"), envelope({}, game.notice, {cat})});
  notes.wait_for_news();

  recorder.begin_group("client/answers",
                       "Requests count on from the pass, and an answer waits for the ghost.",
                       {"rooms.turns", "rooms.rounds"});
  ScriptedRoomServer requests(recorder);
  requests.let_in();
  const Transaction steps{ItemStep::open(BodyId{10})};
  requests.ask("rooms.ask", steps);
  requests.wait(10, {{letter_to(1, ItemRequest{41, steps})}});
  requests.post(1, {letters::Answers{Tick{1002}, {ItemAnswer{41, Outcome::out_of_reach}}}});
  requests.wait_for_news();
  requests.show(1002);
  requests.wait_for_news();

  recorder.begin_group("client/misbehaviour",
                       "A letter that is a client's, or that the game does not declare, ends it.",
                       {"rooms.letters"});
  for (const Letter& letter : {Letter{letters::Ready{}},
                               {letters::Envelope{bob, MessageId{9}}},
                               {Member{.identity = cat, .choices = {uint8_t{3}}}},
                               {pointing(bob, 0)}}) {
    ScriptedRoomServer rude(recorder);
    rude.let_in();
    rude.post(1, {letter});
    rude.wait(10, {{fact(1, "goodbye", {{"reason", "misbehaved"}})}});
  }
  ScriptedRoomServer hasty(recorder);
  hasty.let_in();
  hasty.note(1, 0, saying(bob, "hi"));
  hasty.wait(10, {{fact(1, "goodbye", {{"reason", "misbehaved"}})}});

  recorder.begin_group(
      "client/out-of-turn",
      "A stream from before its seat is ignored, and so is a `gone` for a stranger.",
      {"rooms.stream", "rooms.roster"});
  ScriptedRoomServer early(recorder);
  early.welcome(rooms_extension.bit);
  early.say_in_room(1, packets::Stream{0, {{1, 0, 99}}});
  early.wait(10, {{}, {fact(1, "receipt"), fact(1, "goodbye")}});
  early.say(1, packets::Spawned{one});
  early.post(1, {letters::Pass{ann, anns_token}, ann_in_seat, Round{}, letters::Gone{cat}});
  early.wait_for_news();
}

void add_all_to_member(Recorder& recorder) {
  add_joining(recorder);
  add_talking(recorder);
}

}  // namespace

void add_room_client_cases(VectorFiles& files) {
  add_files(files, "rooms", {{"client", add_all_to_member}});
}

}  // namespace actionnet::kit
