// The rooms layer's cases for what a server does over time, or meets only once in a long while.

#include "actionnet/internal/wire/input_run.hpp"
#include "generator/builtin_cases.hpp"
#include "generator/cases/rooms/scripted_room_clients.hpp"

namespace actionnet::kit {
namespace {

void add_sights(Recorder& recorder) {
  const Parlour& game = parlour();
  recorder.begin_group("server/passing",
                       "Views follow bodies in and out of sight, an effect goes only to those near "
                       "it, and the server can draw again what it sent.",
                       {"rooms.view", "rooms.near", "rooms.rewind"});
  ScriptedRoomClients scene(recorder);
  const Tick anns = enter_at(scene, 2, ann);
  load_and_hold(scene, 2, anns, {});
  const Tick bobs = enter_at(scene, 3, bob);
  scene.ask("net.give", Command{Teleport{first_pawn, px(30, 280)}});
  for (const int32_t speed : {130, -70}) {
    scene.ask("net.give", Command{Spawn{{.shape = ball(4),
                                         .position = px(200, 200 - 0.5 * speed),
                                         .velocity = px(speed, 0)}}});
  }
  load_and_hold(scene, 3, bobs, {bit_of(game.drill.fire)});
  scene.wait(150, {{}, {}, {fact(2, "state", {{"effects", Json::array()}})}}, "state");
  scene.wait(2400);
  const Tick now = tick_in(scene.wait(50, {{fact(2, "state")}}, "state"));
  for (const int32_t back : {10, 80}) {
    for (const Identity identity : {ann, bob}) {
      scene.ask("rooms.seen", identity, Moment{Tick{(raw(now) & ~1U) - back}, 2, 300});
    }
  }

  recorder.begin_group("server/new-level",
                       "A view has the static bodies of the new level, and none of the old one's.",
                       {"rooms.view", "rooms.rounds"});
  ScriptedRoomClients tourist(recorder);
  load_and_hold(tourist, 2, enter_at(tourist, 2, ann), {});
  tourist.ask("net.give", Command{Teleport{first_pawn, px(52, 52)}});
  for (const int32_t level : {1, 2, 15}) {
    tourist.ask("rooms.start_round", level, 2);
    tourist.wait(100, {{fact(2, "state")}}, "state");
  }

  recorder.begin_group(
      "server/watching",
      "A spectator sees round the seat that it watches, and not round that seat's next member.",
      {"rooms.near", "rooms.away"});
  ScriptedRoomClients gallery(recorder);
  gallery.enter(2, ann);
  gallery.say(3, packets::Progress{enter_at(gallery, 3, cat, {.is_spectator = true}), 0, 1});
  gallery.ask("rooms.watch", cat, one);
  gallery.wait(50, {{fact(3, "state")}}, "state");
  for (const Seat seat : {Seat::none, two, one}) gallery.ask("net.kick", seat, "");
  gallery.wait(50, {{sent_away(2, "kicked")}, {fact(3, "goodbye")}});
  gallery.enter(4, bob);
  gallery.wait(50, {{fact(3, "state")}}, "state");
  gallery.ask("rooms.kick", cat);
  gallery.ask("rooms.kick", Identity{99});
  gallery.wait(50, {{sent_away(3, "kicked"), letter_to(4, letters::Gone{cat, Reason::kicked})}});
}

void add_absences(Recorder& recorder) {
  recorder.begin_group("server/away-input",
                       "One whose connection is gone is away, and lets go of its controls.",
                       {"rooms.away"});
  ScriptedRoomClients runner(recorder);
  load_and_hold(runner, 2, enter_at(runner, 2, ann), {0, {100}});
  runner.wait(150);
  runner.ask("net.disconnect", 2);
  runner.wait(150);
  runner.news();

  recorder.begin_group("server/early-words",
                       "Before its join a peer's letters are ignored, a second join is answered "
                       "again, and one who drops before its first receipt keeps no seat.",
                       {"rooms.join", "rooms.away", "rooms.stream"});
  ScriptedRoomClients early(recorder);
  early.greet(2);
  early.give_receipt(2);
  early.note(2, 0, pointing({}, 1));
  early.wait(10, {{}, {fact(2, "goodbye")}});
  early.knock(2, ann);
  early.wait(10, {{seated_in(2, 1)}});
  early.knock(2, bob);
  early.wait(10, {{seated_in(2, 1)}});
  early.say(2, packets::Goodbye{Reason::timed_out});
  early.wait(50);
  early.news();

  recorder.begin_group("server/first-players",
                       "The players of the first state are members, as bots, past any grace.",
                       {"rooms.join"});
  ScriptedRoomClients resumed(recorder, {}, ParlourScene().state);
  resumed.enter(2, ann);
  resumed.wait(2100);
  resumed.news();

  recorder.begin_group("server/first-players-return",
                       "They are ready in the lobby, and enter again with the next round.",
                       {"rooms.join", "rooms.rounds"});
  ScriptedRoomClients regulars(recorder, {.lobby = true}, ParlourScene().state);
  for (const int32_t level : {0, -1, 0}) {
    regulars.ask("rooms.start_round", level, 2);
    regulars.wait(100);
    regulars.news();
  }

  recorder.begin_group(
      "server/bad-bytes",
      "A packet or a letter that does not decode, and a note that should be a letter.",
      {"rooms.letters", "rooms.messages", "rooms.stream"});
  const letters::Envelope words = saying({}, "hi");
  for (const Bytes& bytes : {Bytes{17, 0}, encode_room_packet(packets::Stream{0, {{1, 0, 99}}}),
                             encode_room_packet(packets::Stream{0, {{0x61, 0x04}}}),
                             encode_room_packet(packets::Note{0, {}, words.number, words.bytes})}) {
    ScriptedRoomClients rude(recorder);
    rude.enter(2, ann);
    rude.say(2, bytes);
    rude.wait(50, {{sent_away(2, "misbehaved")}});
  }

  recorder.begin_group(
      "server/rates-in-a-stall",
      "An allowance fills up to the time at which a note comes, with or without an update.",
      {"rooms.rates"});
  ScriptedRoomClients stalled(recorder);
  stalled.enter(2, ann);
  for (const uint8_t i : Bytes{0, 1, 2, 3}) {
    stalled.note(2, i, envelope({}, parlour().wave, {Bytes{i}}));
    stalled.wait(20);
    if (i == 1) stalled.freeze(1100);
  }
  stalled.news();

  recorder.begin_group("server/rates-left-alone",
                       "An allowance is full again after longer than two times can be apart.",
                       {"rooms.rates"});
  ScriptedRoomClients idle(recorder);
  load_and_hold(idle, 2, enter_at(idle, 2, ann), {});
  const auto wave = [&](uint8_t i) { idle.note(2, i, envelope({}, parlour().wave, {Bytes{i}})); };
  for (const uint8_t i : Bytes{0, 1}) wave(i);
  for (const int32_t minutes : {20, 20, 0}) {
    idle.give_receipt(2);
    idle.wait(20);
    idle.freeze(minutes * 60'000);
  }
  wave(2);
  idle.wait(40);
  idle.news();
}

void add_belongings(Recorder& recorder) {
  recorder.begin_group("server/walking-away",
                       "What is open is closed when its player is out of reach.",
                       {"rooms.requests"});
  ScriptedRoomClients walker(recorder);
  gather_at_the_crate(walker);
  walker.post(2, {ItemRequest{1, {ItemStep::open(the_crate)}}});
  walker.wait(50, {{fact(2, "answers")}}, "answers");
  walker.ask("net.give", Command{Teleport{first_pawn, px(300, 20)}});
  walker.wait(50);

  recorder.begin_group("server/many-requests",
                       "32 are carried out on a tick, and the answers to the last 64 are kept.",
                       {"rooms.turns"});
  ScriptedRoomClients busy(recorder);
  busy.enter(2, ann);
  const auto closing = [](uint32_t number) {
    return ItemRequest{number, {ItemStep{Action::close, first_pawn}}};
  };
  for (const uint32_t first : {1, 34}) {
    busy.settle();
    std::vector<Letter> requests;
    for (uint32_t number = first; number < first + 33; ++number) {
      requests.emplace_back(closing(number));
    }
    busy.post(2, requests);
    busy.wait(50, {{fact(2, "answers")}}, "answers");
  }
  busy.post(2, {closing(2), closing(3)});
  busy.wait(50, {{fact(2, "answers")}}, "answers");

  recorder.begin_group("server/left-over",
                       "Stacks come back to their own slots; one that is too large is poured, and "
                       "what does not fit waits for the next time.",
                       {"rooms.vault"});
  ScriptedRoomClients hoarder(recorder);
  uint32_t peer = 2;
  hoarder.enter(peer, ann);
  for (const Stacks& held : {Stacks{{}, coins(24), a_sword()}, Stacks{coins(1), {}, {}}}) {
    // Each time that it joins it gets a pawn and a flag.
    give_stacks(hoarder, BodyId{raw(first_pawn) + 2 * (peer - 2)}, held);
    hoarder.wait(20);
    hoarder.say(peer, packets::Goodbye{Reason::left});
    hoarder.wait(50);
    hoarder.enter(++peer, ann);
  }
}

void add_long_waits(Recorder& recorder) {
  recorder.begin_group("server/left-over-slots",
                       "What waits in the vault keeps its index, until other stacks go before it.",
                       {"rooms.vault"});
  for (const Stack& later : {Stack{}, coins(1)}) {
    ScriptedRoomClients hoarder(recorder);
    uint32_t peer = 2;
    hoarder.enter(peer, ann);
    for (const Stacks& held : {Stacks{coins(11), coins(24)}, Stacks{later, {}, {}}}) {
      give_stacks(hoarder, BodyId{raw(first_pawn) + 2 * (peer - 2)}, held);
      hoarder.wait(20);
      hoarder.say(peer, packets::Goodbye{Reason::left});
      hoarder.wait(50);
      hoarder.enter(++peer, ann);
    }
  }

  recorder.begin_group("server/no-grace", "With no grace, one who drops is gone on the next tick.",
                       {"rooms.away"});
  ScriptedRoomClients strict(recorder, {.grace_ms = 0});
  strict.enter_both();
  strict.step_ms = 20;
  strict.say(2, packets::Goodbye{Reason::timed_out});
  strict.wait(20);
  strict.news();

  recorder.begin_group("server/grace-after-a-stall",
                       "The grace counts from the goodbye, and not from the update before it.",
                       {"rooms.away"});
  ScriptedRoomClients stalled(recorder, {.grace_ms = 500});
  stalled.enter_both();
  stalled.freeze(400);
  stalled.say(2, packets::Goodbye{Reason::timed_out});
  stalled.wait(480, {{}, {fact(3, "gone")}});
  stalled.wait(60, {{fact(3, "gone")}});

  recorder.begin_group("server/letters-left-alone",
                       "The allowance for other letters is full again after 40 minutes too.",
                       {"rooms.rates"});
  ScriptedRoomClients idle(recorder);
  load_and_hold(idle, 2, enter_at(idle, 2, ann), {});
  idle.post(2, std::vector<Letter>(60, letters::Ready{false}));
  for (const int32_t minutes : {20, 20, 0}) {
    idle.give_receipt(2);
    idle.wait(10);
    idle.freeze(minutes * 60'000);
  }
  idle.post(
      2, std::vector<Letter>{letters::Ready{false}, letters::Ready{false}, letters::Ready{true}});
  idle.wait(20);
  idle.news();
}

void add_room_corners(Recorder& recorder) {
  for (const auto add : {add_sights, add_absences, add_belongings, add_long_waits}) add(recorder);
}

}  // namespace

void add_room_corner_cases(VectorFiles& files) {
  add_files(files, "rooms", {{"server-corners", add_room_corners}});
}

}  // namespace actionnet::kit
