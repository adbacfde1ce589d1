// The rooms layer's cases for the limits of its clauses, and for their short sentences.

#include "generator/builtin_cases.hpp"
#include "generator/cases/rooms/scripted_room_clients.hpp"
#include "generator/cases/rooms/scripted_room_server.hpp"

namespace actionnet::kit {
namespace {

void add_members_limits(Recorder& recorder) {
  const Parlour& game = parlour();
  recorder.begin_group("client/longest-join", "A name of 48 bytes and a ticket of 1024 go whole.",
                       {"rooms.join"});
  const JoinSetup join{ann, {}, false, std::string(48, 'n'), {Bytes(1024, 7)}};
  ScriptedRoomServer(recorder, join)
      .welcome(rooms_extension.bit, {{fact(1, "join", to_json(join))}});

  recorder.begin_group("client/new-identity",
                       "It is who its first pass says; an allowance fills again; and bad values "
                       "are refused.",
                       {"rooms.roster", "rooms.rates", "rooms.values"});
  ScriptedRoomServer named(recorder, {cat});
  named.let_in();
  named.post(1, {letters::Pass{bob, anns_token}});
  for (const int32_t duration_ms : {10, 490, 10}) {
    named.wait(duration_ms);
    for (const char* words : {"", "a", "b"}) {
      named.ask("rooms.send", bob, game.say, Arguments{words});
    }
  }
  named.news();

  recorder.begin_group("client/rates-left-alone",
                       "An allowance is full again after longer than two times can be apart.",
                       {"rooms.rates"});
  ScriptedRoomServer idle(recorder);
  idle.let_in();
  idle.say(1, packets::Pong{5, 5, Tick{1000}, 0, 0, 9});
  idle.wait(10);
  for (const int32_t minutes : {0, 20, 20}) {
    idle.freeze(minutes * 60'000);
    idle.give_receipt(1);
    idle.wait(10);
    if (minutes == 0) idle.ask("rooms.send", bob, game.wave, Arguments{Bytes{}});
  }
  idle.ask("rooms.send", bob, game.wave, Arguments{Bytes{}});

  recorder.begin_group("client/many-requests",
                       "30 a second, 32 at a time, and none with no step. Only an answer to one of "
                       "them counts.",
                       {"rooms.rates", "rooms.turns"});
  ScriptedRoomServer busy(recorder);
  busy.let_in();
  busy.ask("rooms.ask", Transaction{});
  for (const int count : {31, 3}) {
    for (int i = 0; i < count; ++i) busy.ask("rooms.ask", Transaction{ItemStep::close(the_crate)});
    busy.wait(200);
  }
  busy.post(1, {letters::Answers{Tick{1001}, {ItemAnswer{7}, ItemAnswer{42}, ItemAnswer{42}}}});
  busy.show(1001);
  busy.wait_for_news();
}

void add_members_packets(Recorder& recorder) {
  recorder.begin_group("client/note-window",
                       "A note is remembered for 63 after it, and an ordered one is judged against "
                       "the latest, whatever has come between.",
                       {"rooms.messages"});
  ScriptedRoomServer notes(recorder);
  notes.let_in();
  for (const uint8_t sequence : Bytes{5, 8, 5, 69, 6, 8, 133, 70, 69, 200, 136, 137}) {
    notes.note(1, sequence, envelope(bob, parlour().wave, {Bytes{sequence}}));
  }
  for (const auto& [sequence, x] : {std::pair{300, 1}, {302, 2}, {301, 3}, {303, 4}}) {
    notes.note(1, sequence, pointing(bob, x));
  }
  notes.wait_for_news();

  recorder.begin_group("client/part-of-a-letter",
                       "It has the bytes of a letter that it cannot read yet, even the longest.",
                       {"rooms.stream"});
  ScriptedRoomServer patient(recorder);
  patient.let_in();
  const uint32_t offset = patient.next_piece(1, {}).offset;
  patient.say_in_room(1, packets::Stream{offset, {{0x60, 0x04, 5}}});
  patient.wait(50, {{fact(1, "receipt", {{"have", offset + 3}})}, {fact(1, "goodbye")}});

  recorder.begin_group("client/no-last-words",
                       "Leaving after the end sends no letter that was still waiting.",
                       {"net.ending", "rooms.stream"});
  ScriptedRoomServer cut_short(recorder);
  cut_short.let_in();
  cut_short.ask("rooms.send", bob, parlour().say, Arguments{"wait"});
  cut_short.say(1, packets::Goodbye{Reason::kicked});
  cut_short.wait(100);
  cut_short.ask("net.close");
  cut_short.wait(10, {{}, {anything_to(1)}});

  recorder.begin_group("client/window-end",
                       "Of two bytes that come early, it keeps the last of its window, and not the "
                       "next.",
                       {"rooms.stream"});
  ScriptedRoomServer flooded(recorder);
  flooded.let_in();
  const packets::Stream all = flooded.next_piece(1, std::vector<Letter>(2000, bob_in_seat));
  const auto say_part = [&](size_t from, size_t to) {
    const auto part = std::span(all.bytes).subspan(from, to - from);
    flooded.say_in_room(
        1, packets::Stream{all.offset + static_cast<uint32_t>(from), {{part.begin(), part.end()}}});
  };
  constexpr size_t last = limits::stream_window - 1;
  say_part(last, last + 2);
  for (size_t from = 0; from < last; from += limits::fragment_bytes) {
    say_part(from, std::min(from + limits::fragment_bytes, last));
  }
  flooded.wait(10, {{fact(1, "receipt", {{"have", all.offset + limits::stream_window}})}});

  recorder.begin_group(
      "client/room-silence",
      "A room's packet ends a silence, unless it is a client's or does not decode.",
      {"net.silence", "rooms.packets"});
  ScriptedRoomServer quiet(recorder);
  quiet.let_in();
  quiet.step_ms = 50;
  quiet.say_in_room(1, packets::Receipt{});
  quiet.wait(9500, {{}, {fact(1, "goodbye")}});
  quiet.say_in_room(1, packets::Join{});
  quiet.say(1, Bytes{17});
  quiet.wait(550, {{sent_away(1, "timed_out")}});
}

void add_hosts_letters(Recorder& recorder) {
  recorder.begin_group("server/odd-identities",
                       "The identity 0 is replaced, and no token opens a guest's seat.",
                       {"rooms.join"});
  ScriptedRoomClients odd(recorder);
  odd.greet(2, 0);
  odd.say(2, packets::Spawn{room_challenge});
  odd.knock(3, identity_of_seat(one));
  odd.knock(4, Identity::server);
  odd.wait(50, {{sent_away(3, "denied"), seated_in(4, 2)},
                {fact(2, "goodbye"), member_for(4, Identity::server)}});

  recorder.begin_group("server/last-words",
                       "What came just before a goodbye is read, and the server's own game is "
                       "given what runs locally.",
                       {"rooms.away", "rooms.messages"});
  ScriptedRoomClients parting(recorder);
  parting.enter_both();
  parting.post(2, {saying(bob, "bye")});
  parting.say(2, packets::Goodbye{Reason::left});
  parting.wait(50, {{letter_to(3, saying(ann, "bye"))}});
  parting.ask("rooms.send", bob, parlour().say, Arguments{"alone"});
  parting.wait(50);
  parting.news();

  recorder.begin_group("server/slow-receipts",
                       "What has no receipt is repeated, however much and however often; and "
                       "receipts alone end a silence.",
                       {"rooms.stream", "net.silence"});
  ScriptedRoomClients slow(recorder);
  slow.knock(2, ann);
  slow.wait(10);
  for (int i = 0; i < 12; ++i) {
    slow.ask("rooms.send", ann, parlour().say, Arguments{std::string(20, 'a')});
  }
  for (const uint32_t have : {10, 20, 20, 20, 20, 21}) {
    slow.say_in_room(2, packets::Receipt{have});
    slow.wait(50);
    slow.wait(2010, {{fact(2, "stream", {{"offset", between(0, have)}})}, {fact(2, "goodbye")}});
  }
}

void add_hosts_rounds(Recorder& recorder) {
  recorder.begin_group("server/before-a-tick",
                       "The first state's tick and players count from the start.",
                       {"rooms.join", "rooms.rounds"});
  ParlourScene scene;
  scene.state.tick = Tick{5000};
  ScriptedRoomClients resumed(recorder, {}, scene.state);
  resumed.news();
  resumed.ask("rooms.start_round", 1, 3);
  resumed.wait(100);
  resumed.news();

  recorder.begin_group("server/choices",
                       "With no lobby, a choice is set on entering and as a round begins, but not "
                       "as the round 0 does.",
                       {"rooms.rounds"});
  ScriptedRoomClients hats(recorder);
  hats.knock(2, ann);
  hats.post(2, {letters::Choose{0, 1}});
  hats.wait(50);
  hats.give_receipt(2);
  for (const auto& [level, hat] : {std::pair{0, 2}, {-1, 0}}) {
    hats.wait(50);
    hats.post(2, {letters::Choose{0, static_cast<uint8_t>(hat)}});
    hats.ask("rooms.start_round", level, 3);
    hats.wait(100);
  }

  recorder.begin_group(
      "server/through-the-lobby",
      "Stacks leave the body a tick before it goes, and come back with each round; "
      "one coin that did not fit is not lost.",
      {"rooms.rounds", "rooms.vault"});
  ScriptedRoomClients rich(recorder, {.lobby = true});
  rich.enter(2, ann);
  BodyId pawn = first_pawn;
  for (const Stacks& held :
       {Stacks{coins(31)}, Stacks{{}, {}, {}}, Stacks{{}, a_sword()}, Stacks{}}) {
    rich.ask("rooms.start_round", 0, 2);
    rich.wait(60);
    give_stacks(rich, pawn, held);
    rich.ask("rooms.start_round", -1, 2);
    for (int step = 0; step < 5; ++step) rich.wait(10);
    // Each time that it enters it gets a pawn and a flag.
    pawn = BodyId{raw(pawn) + 2};
  }

  recorder.begin_group("server/resting", "Each view has its own contacts, and none of the last's.",
                       {"rooms.view"});
  ScriptedRoomClients resting(recorder);
  load_and_hold(resting, 2, enter_at(resting, 2, ann), {});
  resting.ask("net.give",
              Command{Configure{
                  {.solver = first_solver_revision, .gravity = px(0, 400), .size = px(400, 300)}}});
  resting.ask("net.give", Command{Teleport{first_pawn, px(170, 285)}});
  resting.ask("net.give", Command{Spawn{{.shape = crate(10, 10), .position = px(120, 295)}}});
  resting.wait(3000);
  resting.wait(50, {{fact(2, "state")}}, "state");
}

void add_room_details(Recorder& recorder) {
  for (const auto add :
       {add_members_limits, add_members_packets, add_hosts_letters, add_hosts_rounds}) {
    add(recorder);
  }
}

}  // namespace

void add_room_detail_cases(VectorFiles& files) {
  add_files(files, "rooms", {{"details", add_room_details}});
}

}  // namespace actionnet::kit
