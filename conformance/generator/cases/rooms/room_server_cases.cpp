// The rooms layer's cases in which the port is the server.

#include "generator/builtin_cases.hpp"
#include "generator/cases/rooms/scripted_room_clients.hpp"

namespace actionnet::kit {
namespace {

void add_admissions(Recorder& recorder) {
  recorder.begin_group("server/roster",
                       "A newcomer is sent its pass, every member and the round, and no snapshot "
                       "until it has them all.",
                       {"rooms.join", "rooms.roster"});
  ScriptedRoomClients first(recorder);
  first.enter(2, ann, {.display_name = "Zoë"});
  first.knock(3, bob);
  first.wait(50, {{seated_in(3, 2), letter_to(3, letters::Pass{bob, issued}),
                   member_for(3, ann, {{"name", "Zoë"}, {"playing", true}}),
                   member_for(3, bob, {{"name", "Player 2"}, {"playing", false}}),
                   letter_to(3, Round{}), member_for(2, bob)},
                  {fact(3, "snapshot"), fact(2, "pass")}});
  first.say_in_room(3, packets::Receipt{40});
  first.wait(2100, {{fact(3, "stream", {{"offset", between(0, 40)}})}, {fact(3, "snapshot")}});
  first.give_receipt(3);
  first.wait(50, {{fact(3, "state"), member_for(2, bob, {{"playing", true}})}});
  first.news();

  recorder.begin_group(
      "server/denied",
      "A bad ticket, an identity that is taken or reserved, and a wrong challenge.",
      {"rooms.join", "rooms.parlour"});
  ScriptedRoomClients denied(recorder);
  denied.enter(2, ann, {.ticket = {{0, 0}}});
  denied.knock(3, bob, {.ticket = {{0}}});
  denied.knock(4, ann);
  denied.knock(5, identity_of_seat(Seat{64}));
  denied.knock(6, Identity{UINT64_MAX - 65});
  denied.greet(7);
  denied.say_in_room(7, packets::Join{1, cat});
  denied.wait(50, {{sent_away(3, "denied"), sent_away(4, "denied"), sent_away(5, "denied"),
                    seated_in(6, 2)},
                   {fact(2, "goodbye"), fact(7, "spawned"), fact(7, "goodbye")}});
  denied.news();

  recorder.begin_group("server/full",
                       "With every seat taken there is still room for a spectator, who sees only "
                       "what everyone does.",
                       {"rooms.join", "rooms.view"});
  ScriptedRoomClients full(recorder);
  for (uint32_t peer = 10; peer < 15; ++peer) full.knock(peer, Identity{peer});
  full.knock(2, ann, {.is_spectator = true});
  full.knock(3, Identity{3}, {.is_spectator = true});
  full.greet(4, 0);
  full.wait(10, {{sent_away(14, "full"), seated_in(2, 0), sent_away(3, "full"), fact(4, "refusal"),
                  member_for(2, ann, {{"name", "Spectator"}})}});
  for (const uint32_t peer : {2, 10}) full.give_receipt(peer);
  full.wait(50, {{fact(2, "state")}});
  full.news();

  recorder.begin_group("server/guest",
                       "A client with no rooms plays as a bot, and is sent no letter.",
                       {"rooms.join"});
  ScriptedRoomClients guest(recorder);
  guest.greet(2, 0);
  guest.say(2, packets::Spawn{room_challenge});
  guest.wait(50, {{fact(2, "welcome", {{"features", 0}}), fact(2, "state")}, {fact(2, "stream")}});
  guest.news();
}

void add_hiding(Recorder& recorder) {
  recorder.begin_group("server/views", "Each peer is sent its own view, with that view's hash.",
                       {"rooms.view"});
  ScriptedRoomClients apart(recorder);
  apart.enter(2, ann);
  apart.ask("net.give", Command{Teleport{first_pawn, px(380, 20)}});
  apart.knock(3, bob);
  apart.wait(30);
  apart.give_receipt(3);
  apart.wait(20, {{fact(3, "state")}}, "state");
}

void add_returns(Recorder& recorder) {
  recorder.begin_group("server/return",
                       "One who drops keeps its seat and its body, for its token alone.",
                       {"rooms.away", "rooms.join"});
  ScriptedRoomClients dropped(recorder);
  dropped.enter_both();
  dropped.say(2, packets::Goodbye{Reason::timed_out});
  dropped.wait(500, {{member_for(3, ann, {{"away", true}, {"playing", true}})}, {fact(3, "gone")}});
  dropped.knock(4, ann);
  dropped.knock(5, ann, {.token = {issued.first, issued.second ^ 1}});
  dropped.wait(
      50, {{sent_away(4, "denied"), sent_away(5, "denied")}, {fact(4, "pass"), fact(5, "pass")}});
  dropped.knock(6, ann, {.token = issued, .display_name = "Other", .ticket = {{0}}});
  dropped.wait(50, {{seated_in(6, 1), member_for(3, ann, {{"away", false}, {"name", "Player 1"}})},
                    {fact(6, "snapshot")}});
  dropped.news();

  recorder.begin_group("server/return-early",
                       "A token takes the seat from a connection that still seems alive.",
                       {"rooms.join"});
  ScriptedRoomClients twice(recorder);
  twice.enter(2, ann);
  twice.knock(3, ann, {.token = issued});
  twice.wait(50, {{sent_away(2, "kicked"), seated_in(3, 1)}, {fact(3, "gone")}});
  twice.news();

  recorder.begin_group("server/grace",
                       "After the grace the seat is free, and the token is worth nothing.",
                       {"rooms.away"});
  ScriptedRoomClients late(recorder);
  late.enter_both();
  late.say(2, packets::Goodbye{Reason::closed});
  late.wait(1950, {{}, {fact(3, "gone")}});
  late.wait(150, {{letter_to(3, letters::Gone{ann, Reason::timed_out})}});
  late.enter(4, cat);
  late.knock(5, ann, {.token = issued});
  late.wait(50, {{seated_in(5, 3)}});
  late.news();

  recorder.begin_group(
      "server/leaving",
      "One who leaves or is kicked is gone at once, and finds its items again later.",
      {"rooms.away", "rooms.vault", "rooms.rounds"});
  ScriptedRoomClients leaving(recorder);
  leaving.enter_both();
  const auto slots = static_cast<uint16_t>(parlour().schema().room.first + 4);
  for (const uint16_t part : std::vector<uint16_t>{3, 4}) {
    leaving.ask("net.give",
                Command{SetVariable{static_cast<uint16_t>(slots + part), raw(first_pawn), 1}});
  }
  leaving.say(2, packets::Goodbye{Reason::left});
  leaving.wait(50, {{letter_to(3, letters::Gone{ann, Reason::left})}});
  leaving.enter(4, ann);
  leaving.ask("rooms.kick", bob);
  leaving.wait(50, {{sent_away(3, "kicked"), letter_to(4, letters::Gone{bob, Reason::kicked})}});
  leaving.news();
}

void add_rounds(Recorder& recorder) {
  recorder.begin_group(
      "server/lobby",
      "Nobody plays until the server starts a round, and choices are set as it begins.",
      {"rooms.rounds", "rooms.roster", "rooms.parlour"});
  ScriptedRoomClients lobby(recorder, {.lobby = true});
  lobby.enter_both();
  lobby.post(2, {letters::Choose{0, 2}, letters::Ready{true}});
  lobby.wait(50, {{member_for(3, ann, {{"choices", {2}}, {"ready", true}, {"playing", false}})}});
  lobby.ask("rooms.start_round", 1, 6);
  lobby.ask("rooms.start_round", 2, 2);
  lobby.wait(
      50, {{fact(3, "round", {{"number", 1}, {"level", 1}})}, {fact(3, "round", {{"level", 2}})}},
      "round");
  lobby.news();
  lobby.wait(100);
  lobby.news();
  lobby.post(3, {letters::Choose{0, 1}});
  for (const int level : {1, 3, -1}) {
    lobby.wait(50);
    lobby.ask("rooms.start_round", level, 0);
    lobby.wait(50, {{fact(2, "round")}}, "round");
    lobby.news();
  }

  recorder.begin_group("server/late",
                       "One who comes during a round enters at once, or with the next.",
                       {"rooms.rounds"});
  for (const bool late : {true, false}) {
    ScriptedRoomClients round(recorder, {.lobby = true, .late = late});
    round.enter(2, ann);
    round.ask("rooms.start_round", 1, 2);
    round.wait(50);
    round.ask("rooms.start_round", 2, 12);
    round.knock(3, bob);
    round.wait(10, {{fact(3, "round", {{"number", 1}}), fact(3, "round", {{"number", 2}})}});
    round.give_receipt(3);
    round.wait(50);
    round.news();
    round.wait(200);
    round.news();
  }
}

void add_messages(Recorder& recorder) {
  const Parlour& game = parlour();
  recorder.begin_group("server/messages",
                       "A message is passed on under its sender's true identity, to one or to the "
                       "others, unless the game forbids it.",
                       {"rooms.messages", "rooms.parlour"});
  ScriptedRoomClients talk(recorder);
  talk.enter_both();
  talk.enter(4, cat, {.is_spectator = true});
  talk.settle();
  talk.post(2, {saying(Identity::everyone, "all"), saying(cat, "you")});
  talk.post(3, {saying(Identity::everyone, "no"), saying(Identity::server, "sir")});
  talk.wait(50, {{letter_to(3, saying(ann, "all")), letter_to(4, saying(ann, "all")),
                  letter_to(4, saying(ann, "you"))},
                 {fact(2, "message"), letter_to(3, saying(ann, "you")),
                  fact(4, "message", {{"peer", to_json(bob)}})}});
  talk.ask("rooms.send", bob, game.notice, Arguments{ann});
  talk.ask("rooms.send", Identity::everyone, game.say, Arguments{"hush"});
  talk.ask("rooms.send", bob, game.say, Arguments{""});
  talk.wait(50, {{letter_to(3, envelope({}, game.notice, {ann})), letter_to(2, saying({}, "hush"))},
                 {fact(2, "message", {{"number", 3}})}});

  recorder.begin_group("server/stream",
                       "Pieces that overlap, repeat and come out of order are read once, in order.",
                       {"rooms.stream"});
  ScriptedRoomClients jumbled(recorder);
  jumbled.enter(2, ann);
  jumbled.settle();
  const Bytes whole = jumbled.next_piece(2, {saying({}, "first"), saying({}, "second")}).bytes;
  const auto say_part = [&](uint32_t from, uint32_t to) {
    jumbled.say_in_room(2, packets::Stream{from, {{whole.begin() + from, whole.begin() + to}}});
  };
  say_part(10, 39);
  jumbled.say_in_room(2, packets::Stream{32'768, {{1}}});
  jumbled.wait(50, {{fact(2, "receipt", {{"have", 0}})}});
  jumbled.news();
  jumbled.say_in_room(2, packets::Stream{14, {{'x'}}});
  say_part(0, 12);
  say_part(0, 12);
  jumbled.wait(50, {{fact(2, "receipt", {{"have", 39}})}});
  jumbled.news();

  recorder.begin_group("server/notes",
                       "A note is taken at most once, and an ordered one never after a later.",
                       {"rooms.messages"});
  ScriptedRoomClients notes(recorder);
  notes.enter_both();
  notes.settle();
  for (const auto& [sequence, x] : {std::pair{2, 1}, {2, 2}, {1, 3}, {70, 4}}) {
    notes.note(2, sequence, pointing(bob, x));
  }
  for (const uint8_t sequence : std::vector<uint8_t>{6, 7, 7}) {
    notes.note(2, sequence, envelope({}, game.wave, {Bytes{sequence}}));
  }
  notes.wait(50, {{fact(3, "note", {{"sequence", 1}, {"peer", to_json(ann)}})},
                  {fact(3, "note", {{"sequence", 2}})}});
  notes.news();

  recorder.begin_group(
      "server/rates", "Past its allowance a note is lost, and a letter waits with those behind it.",
      {"rooms.rates"});
  ScriptedRoomClients flood(recorder);
  flood.enter(2, ann);
  flood.settle();
  for (const uint8_t i : std::vector<uint8_t>{0, 1, 2}) {
    flood.note(2, i, envelope({}, game.wave, {Bytes{i}}));
  }
  std::vector<Letter> chatter;
  for (const char* words : {"1", "2", "3", "4", "5"}) chatter.emplace_back(saying({}, words));
  chatter.emplace_back(letters::Ready{true});
  flood.post(2, chatter);
  for (const int32_t duration_ms : {450, 150}) {
    flood.wait(duration_ms, {{}, {fact(2, "goodbye")}});
    flood.news();
  }

  recorder.begin_group("server/misbehaviour",
                       "A client that starts a round, speaks as the server or sends what is not "
                       "declared is dropped, and the others play on.",
                       {"rooms.letters", "rooms.messages"});
  for (const Letter& letter : {Letter{Round{1, 1}},
                               {letters::Gone{bob}},
                               {letters::Choose{0, 3}},
                               {letters::Choose{1, 0}},
                               {envelope({}, game.notice, {ann})},
                               {pointing({}, 0)},
                               {letters::Envelope{{}, game.say}},
                               {letters::Envelope{{}, MessageId{4}}}}) {
    ScriptedRoomClients rude(recorder);
    rude.enter_both();
    rude.post(2, {letter});
    rude.wait(50,
              {{sent_away(2, "misbehaved"), letter_to(3, letters::Gone{ann, Reason::misbehaved})},
               {fact(3, "goodbye")}});
  }
}

void add_grabs(Recorder& recorder) {
  recorder.begin_group("server/one-sword",
                       "Two who grab one item on one tick get one between them, by their turns.",
                       {"rooms.turns"});
  for (const int32_t delay_ms : {20, 40, 60, 80}) {
    ScriptedRoomClients rivals(recorder);
    gather_at_the_crate(rivals);
    rivals.wait(delay_ms);
    rivals.post(2, {taking_the_sword(1, first_pawn)});
    rivals.post(3, {taking_the_sword(1, second_pawn)});
    rivals.wait(50, {{fact(2, "answers"), fact(3, "answers")}}, "answers");
  }

  recorder.begin_group(
      "server/repeats",
      "A request that comes again, even after a return, gets its answer and does nothing.",
      {"rooms.turns", "rooms.away"});
  ScriptedRoomClients repeats(recorder);
  gather_at_the_crate(repeats);
  const ItemRequest putting_back{7, {ItemStep::transfer(first_pawn, the_crate, a_sword())}};
  repeats.post(2, {taking_the_sword(5, first_pawn), putting_back, taking_the_sword(5, first_pawn),
                   taking_the_sword(6, first_pawn)});
  repeats.wait(50, {{fact(2, "answers")}}, "answers");
  repeats.knock(4, ann, {.token = issued});
  repeats.post(4, {taking_the_sword(5, first_pawn)});
  repeats.wait(50, {{fact(4, "pass", {{"last_request", 7}})}}, "answers");
}

void add_all_to_room(Recorder& recorder) {
  for (const auto add :
       {add_admissions, add_hiding, add_returns, add_rounds, add_messages, add_grabs}) {
    add(recorder);
  }
}

}  // namespace

void add_room_server_cases(VectorFiles& files) {
  add_files(files, "rooms", {{"server", add_all_to_room}});
}

}  // namespace actionnet::kit
