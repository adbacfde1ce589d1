// The rollback layer's cases on schemas, seats, inputs, variables and commands.

#include "generator/builtin_cases.hpp"
#include "generator/cases/rollback/drill_helpers.hpp"

namespace actionnet::kit {
namespace {

void add_schema(Recorder& recorder) {
  recorder.begin_group("schema/bytes", "Every declaration is encoded, in order and with its type.",
                       {"rollback.schema", "rollback.drill"});
  recorder.begin_case("rollback.schema", "drill");
  recorder.begin_group("schema/other-build",
                       "A build with another schema hash is told so, and does not play.",
                       {"rollback.schema"});
  recorder.begin_case("rollback.start", "w", GameId{"drill", "00000000"}, Seed{});

  recorder.begin_group(
      "start", "Variables are initialised, blueprints spawned, and then the first rule draws.",
      {"rollback.start", "rollback.state"});
  for (const uint64_t seed : {uint64_t{0}, uint64_t{2}, UINT64_MAX}) {
    recorder.begin_case("rollback.start", "w", drill_id(), Seed{seed});
    recorder.step("world.encode", "w");
  }
}

void add_edited_states(Recorder& recorder, std::initializer_list<void (*)(State&)> edits) {
  for (const auto edit : edits) {
    State state = two_players();
    edit(state);
    begin_from(state, recorder);
  }
}

void add_states(Recorder& recorder) {
  recorder.begin_group("state/encoding",
                       "Players and values are encoded with their signs, and a 0 is not stored.",
                       {"rollback.state"});
  begin_from(two_players(), recorder);
  const Frame signs{.inputs = {{two, {3, {-100, -1}}}},
                    .commands = {SetVariable{raw(drill().bank), 0, 0},
                                 SetVariable{raw(drill().hits), 2, INT32_MIN}}};
  recorder.step("world.step", "w", Frames{signs, letting_go(one)});
  recorder.step("world.encode", "w");

  recorder.begin_group(
      "state/illegal",
      "Players and values out of order, a stored 0, or a holder that is missing are refused.",
      {"rollback.state"});
  add_edited_states(
      recorder,
      {[](State& s) { std::swap(s.players[0], s.players[1]); },
       [](State& s) { s.players[1].seat = one; }, [](State& s) { s.players[0].seat = Seat::none; },
       [](State& s) { s.players[1].seat = Seat{65}; },
       [](State& s) { s.players[0].body = s.world.next_id; },
       [](State& s) { s.values[0].value = 0; }, [](State& s) { s.values[0].key.holder = 1; },
       [](State& s) { s.values.back().key.scope = Scope{3}; },
       [](State& s) { std::swap(s.values[1], s.values[2]); },
       [](State& s) { s.values.push_back(s.values.back()); },
       [](State& s) {
         write_variable(s.values, {Scope::player, 257, 2}, 1);
       },
       [](State& s) {
         write_variable(s.values, {Scope::body, 4, 4}, 1);
       }});

  recorder.begin_group("state/other-game",
                       "A legal state that the game does not declare is refused.",
                       {"rollback.fit"});
  add_edited_states(recorder, {[](State& s) { s.world.settings.tick_rate = 30; },
                               [](State& s) { s.players.push_back({Seat{5}}); },
                               [](State& s) { s.players[0].input.buttons = 4; },
                               [](State& s) { s.players[0].input.axes[1] = -4; },
                               [](State& s) { s.players[0].input.axes[2] = 1; },
                               [](State& s) { s.players[0].before = 0x8000'0000; },
                               [](State& s) { s.values[0].key.variable = 2; },
                               [](State& s) { s.values.back().key.variable = 5; },
                               [](State& s) { s.world.settings.gravity.y = 9; }});
  recorder.begin_case("world.load", "w", Hex{encode_state(two_players())});
}

// Each case is a list of frames from the same start, and then a few quiet ticks.
void add_played(Recorder& recorder, const std::string& name, const std::string& purpose,
                const std::vector<std::string>& clauses, const std::vector<Frames>& cases) {
  recorder.begin_group(name, purpose, clauses);
  for (Frames frames : cases) {
    begin_from(two_players(), recorder);
    frames.resize(frames.size() + 3);
    recorder.step("world.step", "w", frames);
  }
}

void add_ticks(Recorder& recorder) {
  const Frame fire = holding(one, drill().fire);
  const Frame brake = holding(one, drill().brake);
  const Frame rewarded = commanding({GameCommand{drill().reward, {1, 7}}});
  add_played(recorder, "seats/join",
             "Joins go in the frame's order, which gives the ids, and an input acts on the tick of "
             "its join.",
             {"rollback.seats"},
             {{{.joins = {Seat{4}, Seat{3}}}},
              {{.joins = {Seat{3}}, .inputs = holding(Seat{3}, drill().fire).inputs}}});
  add_played(recorder, "seats/leave",
             "A player leaves before that tick's physics, with every body and value that it owns.",
             {"rollback.seats"},
             {{fire, rewarded, {.leaves = {one}}},
              {brake, rewarded, {.leaves = {one}, .joins = {one}}},
              {{.leaves = {two, one}, .inputs = fire.inputs}}});
  add_played(recorder, "seats/passed-over",
             "A seat that cannot join, leave or play changes nothing.", {"rollback.seats"},
             {{{.leaves = {Seat::none, Seat{3}},
                .joins = {Seat::none, one, Seat{5}, Seat{255}},
                .inputs = {{Seat{4}, {1}}}}},
              {{.joins = {Seat{3}, Seat{3}}}}});
  Frames held{fire};
  held.resize(14);
  add_played(recorder, "input/repeated",
             "An input that is repeated, by the frame or for want of one, never repeats its edge.",
             {"rollback.input"},
             {held,
              Frames(14, fire),
              {{.inputs = {{one, {2, {100}}}}}, {}, {.inputs = {{one, {0, {100}}}}}}});
  add_played(
      recorder, "input/cleaned",
      "Undeclared buttons and axes are dropped, axes are clamped, and a seat's last input counts.",
      {"rollback.input"},
      {{{.inputs = {{one, {UINT32_MAX - 2, {INT16_MIN, 4, 5, 0, 0, 0, 0, -1}}}}}},
       {{.inputs = {{two, {1, {3}}}, {one, {0, {-1, -3}}}, {two, {2}}}}}});

  const auto shot_at = [](double x, double speed) {
    return SpawnBlueprint{drill().shot, one, px(x, 150), {}, px(speed, 0)};
  };
  const Frames aged{commanding(
      {shot_at(300, 0), shot_at(340, 0), SetVariable{raw(drill().life), 10, 2},
       SetBody{{.id = BodyId{11}, .type = BodyType::fixed, .blueprint = drill().shot}}})};
  add_played(recorder, "drill/shots",
             "A shot hits a pawn whichever has the lower id, and only a shot that moves grows old.",
             {"rollback.drill"},
             {{commanding({shot_at(215, 300)}), {.joins = {Seat{3}}}},
              {commanding({shot_at(135, 300)})},
              aged});

  recorder.begin_group(
      "effects/in-order",
      "A tick's effects are listed in the order of its rules, and last for that tick alone.",
      {"rollback.effect", "rollback.drill"});
  begin_from(two_players(), recorder);
  Frames duel{{.inputs = {{two, {1}}, {one, {1}}}}};
  for (int tick = 0; tick < 11; ++tick) {
    recorder.step("world.step", "w", std::exchange(duel, Frames(1)));
    recorder.step("rollback.effects", "w");
  }

  Rng rng = recorder.begin_group(
      "tick/random", "Joins, leaves, inputs, rules and commands act in their order within a tick.",
      {"rollback.tick", "rollback.drill"});
  for (uint64_t seed = 0; seed < 8; ++seed) {
    recorder.begin_case("rollback.start", "w", drill_id(), Seed{seed});
    recorder.step("world.step", "w", random_frames(rng, *start_match(drill(), seed), 120));
  }
}

void add_applied(Recorder& recorder, const std::string& name, const std::string& purpose,
                 const std::vector<std::vector<Command>>& cases) {
  recorder.begin_group("commands/" + name, purpose, {"rollback.commands", "rollback.state"});
  for (const std::vector<Command>& commands : cases) {
    begin_from(two_players(), recorder);
    for (const Command& command : commands) recorder.step("world.apply", "w", command);
    recorder.step("world.step", "w", Frames{holding(one, drill().fire), {}});
  }
}

void add_game_commands(Recorder& recorder) {
  const Drill& game = drill();
  const SpawnBlueprint pawn{game.pawn, one, px(30, 30), degrees(200), px(5, -5)};
  const auto reward = [&](int32_t seat, int32_t amount) {
    return GameCommand{game.reward, {seat, amount}};
  };
  add_applied(recorder, "spawn",
              "A blueprint's body takes the five fields, and is a player's body only if the player "
              "has none.",
              {{pawn, SpawnBlueprint{game.post, Seat::none, px(9, 9)}},
               {Despawn{first_pawn}, SpawnBlueprint{game.shot, one, px(90, 30)}, pawn, pawn}});
  add_applied(
      recorder, "variables",
      "Each scope has its own holders, and a despawn takes a body's values with it.",
      {{SetVariable{raw(game.life), 8, -5}, SetVariable{raw(game.cooldown), 1, 2},
        SetVariable{raw(game.shots), 0, INT32_MAX}},
       {SetVariable{raw(game.life), 7, 9}, Despawn{BodyId{7}}, SetVariable{raw(game.life), 6, 0}}});
  add_applied(recorder, "game",
              "A game's command runs its rule, and a sum is clamped rather than wrapped.",
              {{reward(1, INT32_MAX), reward(1, 1), reward(2, INT32_MIN), reward(2, -1)},
               {reward(257, 1), reward(-1, 1), reward(3, 1)}});
  add_applied(
      recorder, "refused", "Each error comes in its order, and a refused command changes nothing.",
      {{SpawnBlueprint{BlueprintId::none, Seat{3}}, SpawnBlueprint{BlueprintId{5}},
        SpawnBlueprint{game.post, Seat{3}, {}, {}, {1, 0}},
        SpawnBlueprint{game.post, one, {}, {}, {1, 0}}},
       {SetVariable{5, 9, 1}, SetVariable{raw(game.bank), 1, 1}, SetVariable{raw(game.hits), 0, 1},
        SetVariable{raw(game.hits), 257, 1}, SetVariable{raw(game.life), 4, 1}},
       {GameCommand{CommandId{1}}, GameCommand{game.reward, {1}},
        GameCommand{game.reward, {1, 2, 3}}}});
  recorder.begin_group("commands/no-game",
                       "A world with no game declares nothing, and has no seats.",
                       {"rollback.commands"});
  recorder.begin_case("world.create", "w", baseline_settings, Seed{}, std::vector<Body>{});
  for (const Command& command : std::vector<Command>{pawn, SetVariable{}, GameCommand{}}) {
    recorder.step("world.apply", "w", command);
  }
  recorder.step("world.step", "w", Frames{{.joins = {one}}});
}

}  // namespace

void add_game_cases(VectorFiles& files) {
  add_files(files, "rollback",
            {{"schema", add_schema},
             {"state", add_states},
             {"ticks", add_ticks},
             {"commands", add_game_commands}});
}

}  // namespace actionnet::kit
