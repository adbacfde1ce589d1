// The games layer's cases other than scenarios.

#include "actionnet/games/soccer.hpp"
#include "actionnet/rollback/replay_writer.hpp"
#include "generator/builtin_cases.hpp"
#include "generator/generate.hpp"
#include "generator/recorder.hpp"

namespace actionnet::kit {
namespace {

// The ball, about to meet the top wall at exactly `speed`. Drag slows it on the way, so the search
// starts at that speed and goes up.
State ball_closing_at(const Soccer& game, int32_t speed) {
  State state = *start_match(game);
  Body& ball = state.world.awake.front();
  ball.position.y = 16 * pixel;
  for (ball.velocity.y = -speed;; --ball.velocity.y) {
    WorldManager world(game, state);
    const std::span<const Event> events = world.step().events;
    if (!events.empty() && events.front().speed >= speed) return state;
  }
}

// Begins a case with the server's logic on a match in play, after `commands`.
void host_after(Recorder& recorder, int players, const std::vector<Command>& commands) {
  const Soccer game;
  Match match(game, *start_match(game), 1);
  Frame joining{.commands = {SetVariable{raw(game.phase), 0, Soccer::playing}}};
  for (int seat = 1; seat <= players; ++seat) joining.joins.push_back(static_cast<Seat>(seat));
  match.play(joining);
  WorldManager world(game, match.state());
  for (const Command& command : commands) static_cast<void>(world.apply(command));
  recorder.begin_case("rollback.load", "w", id_of(game.schema()), Hex{encode_state(world.state())});
  recorder.step("games.host", "w", Seed{});
}

void add_refereeing(Recorder& recorder) {
  const Soccer game;
  const auto serve = [&](const Frame& frame) {
    recorder.step("games.serve", "w", std::vector<Frame>{frame, {}});
  };
  recorder.begin_group(
      "soccer/restart",
      "A new match clears both scores, and evens teams that are two or more apart.",
      {"games.soccer-referee", "games.soccer-commands"});
  for (const std::string_view teams : {"LL", "RR", "LLR", "RRL", "LLLR", "RLRRR", "RLLLLL"}) {
    std::vector<Command> commands{
        SetVariable{raw(game.phase), 0, Soccer::ended}, SetVariable{raw(game.timer), 0, 1},
        SetVariable{raw(game.left_score), 0, 2}, SetVariable{raw(game.right_score), 0, 3}};
    for (uint32_t i = 0; i < teams.size(); ++i) {
      commands.emplace_back(SetVariable{raw(game.team), i + 1,
                                        teams[i] == 'L' ? Soccer::left_team : Soccer::right_team});
    }
    host_after(recorder, static_cast<int>(teams.size()), commands);
    serve({});
  }

  recorder.begin_group("soccer/no-goal",
                       "Only the ball scores, and only by entering one of the two nets.",
                       {"games.soccer-referee"});
  const Body zone{
      .type = BodyType::fixed, .shape = ball(40), .position = Soccer::centre, .sensor = true};
  host_after(recorder, 1, {Spawn{zone}});
  serve({});
  host_after(recorder, 1, {Spawn{{.position = px(15, 360), .layer = all_layers}}});
  serve({});

  recorder.begin_group("soccer/box-edges",
                       "A box is dropped on the tick that the wait ends, and kept off each wall.",
                       {"games.soccer-boxes"});
  const BodyId runner = start_match(game)->world.next_id;
  for (const auto& [wait, spot] : {std::pair{2, px(400, 200)},
                                   {1, px(400, 200)},
                                   {0, px(400, 26)},
                                   {0, px(400, 694)},
                                   {0, px(175, 200)},
                                   {0, px(1235, 140)}}) {
    host_after(recorder, 1, {SetVariable{raw(game.box_wait), 1, wait}, Teleport{runner, spot}});
    serve({.inputs = {{Seat{1}, {bit_of(game.drop_box)}}}});
  }
}

VectorFile soccer_corners() {
  const Soccer game;
  const GameId id = id_of(game.schema());
  Recorder recorder("games");
  recorder.begin_group("soccer/schema", "Soccer declares these things, in this order.",
                       {"games.soccer-schema"});
  recorder.begin_case("rollback.schema", "soccer");
  recorder.begin_case("rollback.start", "w", id, Seed{});

  recorder.begin_group("soccer/audible",
                       "A bounce at 100 px/s is heard, and one a unit slower is not.",
                       {"games.soccer-time"});
  for (const int32_t speed : {100 * pixel - 1, 100 * pixel}) {
    recorder.begin_case("rollback.load", "w", id, Hex{encode_state(ball_closing_at(game, speed))});
    recorder.step("world.step", "w", std::vector<Frame>(1));
    recorder.step("rollback.effects", "w");
  }

  recorder.begin_group("soccer/seat-order", "Seats are sorted as numbers, 2 before 10.",
                       {"games.soccer-schema", "rollback.frame-bits"});
  recorder.begin_case(
      "rollback.write_frames", id,
      std::vector<Frame>{{.inputs = {{Seat{10}, {1}}, {Seat{64}}, {Seat{2}, {2}}}}, {}});

  recorder.begin_group("soccer/missing-bodies",
                       "With no ball a kick only waits, and a player with no body does nothing.",
                       {"games.soccer-play", "games.soccer-boxes"});
  Match bare(game, *start_match(game), 1);
  bare.play(
      {.joins = {Seat{1}, Seat{2}},
       .commands = {SetVariable{raw(game.phase), 0, Soccer::playing}, Despawn{Soccer::the_ball}}});
  bare.play({.commands = {Despawn{find_player(bare.state(), Seat{2})->body}}});
  recorder.begin_case("rollback.load", "w", id, Hex{encode_state(bare.state())});
  recorder.step("games.host", "w", Seed{});
  recorder.step(
      "games.serve", "w",
      std::vector<Frame>{{.inputs = {{Seat{1}, {bit_of(game.kick)}},
                                     {Seat{2}, {bit_of(game.kick) | bit_of(game.drop_box)}}}}});

  recorder.begin_group("soccer/refused",
                       "A command of the logic's that is refused, here for want of an id, is not "
                       "added to the frame.",
                       {"games.logic"});
  Match match(game, *start_match(game), 1);
  match.play({.joins = {Seat{1}}, .commands = {SetVariable{raw(game.phase), 0, Soccer::playing}}});
  State spent = match.state();
  spent.world.next_id = BodyId{UINT32_MAX};
  recorder.begin_case("rollback.load", "w", id, Hex{encode_state(spent)});
  recorder.step("games.host", "w", Seed{});
  recorder.step("games.serve", "w",
                std::vector<Frame>{{.inputs = {{Seat{1}, {bit_of(game.drop_box)}}}}});
  add_refereeing(recorder);
  return recorder.take();
}

// A late start, as when a recording begins in the middle of a match.
VectorFile recorded_soccer() {
  const Soccer game;
  Match match(game, *start_match(game), 3);
  for (uint8_t seat = 1; seat <= 6; ++seat) match.add_bot(Seat{seat});
  while (match.state().tick != Tick{400}) match.play();
  Bytes file;
  ReplayWriter writer(game.schema(), match.state(), [&](auto bytes) { write_all(file, bytes); });
  while (match.state().tick != Tick{1300}) {
    match.play();
    writer.add(match.frame(), match.state());
  }
  static_cast<void>(writer.finish(match.state()));
  return replay_vector({"soccer-recorded", file.size(), *read_replay(file)}, Oracle());
}

}  // namespace

void add_soccer_cases(VectorFiles& files) {
  files["games/soccer.json"] = soccer_corners();
  files["games/soccer-recorded.json"] = recorded_soccer();
}

}  // namespace actionnet::kit
