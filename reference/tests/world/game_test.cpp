
#include "actionnet/world/difference.hpp"
#include "support/matches.hpp"

namespace actionnet::testing {
namespace {

class AGame : public ::testing::Test {
 protected:
  GameView view() const { return world.state(); }
  WorldManager world{drill(), two_players()};
};

TEST_F(AGame, SpawnsBlueprintsAtTheStartAndForEachPlayer) {
  std::vector<std::pair<BlueprintId, Seat>> spawned;
  for (const Body& body : all_bodies(world.state().world)) {
    spawned.emplace_back(body.blueprint, body.owner);
  }
  const Drill& game = drill();
  EXPECT_EQ(spawned, (decltype(spawned){{game.post, Seat::none},
                                        {game.pawn, one},
                                        {game.flag, one},
                                        {game.pawn, two},
                                        {game.flag, two}}));
  EXPECT_EQ(view().player(two)->body, second_pawn);
  EXPECT_EQ(world.find(second_pawn)->position, px(160, 150));
  EXPECT_EQ(view().get(game.life, second_pawn), 40);
}

TEST_F(AGame, RemovesALeavingPlayerWithItsBodiesAndVariables) {
  const int32_t bank = view().get(drill().bank);
  world.step({.inputs = holding(one, drill().fire).inputs,
              .commands = {GameCommand{drill().reward, {1, 7}}}});
  world.step({.leaves = {one}});
  EXPECT_EQ(view().player(one), nullptr);
  EXPECT_EQ(all_bodies(world.state().world).size(), 3);
  EXPECT_EQ(view().get(drill().bank), bank + 7 + 40);
  EXPECT_FALSE(check_state(world.state()));
}

TEST_F(AGame, GivesASeatToANewcomerOnTheTickThatItIsLeft) {
  world.step(holding(one, drill().brake));
  world.step({.leaves = {one}, .joins = {one}});
  EXPECT_EQ(*view().player(one), (Player{one, BodyId{10}}));
}

TEST_F(AGame, PassesOverSeatsThatCannotJoinOrLeaveOrPlay) {
  WorldManager quiet(drill(), world.state());
  quiet.step();
  world.step(
      {.leaves = {Seat{3}}, .joins = {Seat::none, one, Seat{5}}, .inputs = {{Seat{4}, {1}}}});
  EXPECT_EQ(world.state(), quiet.state());
}

TEST_F(AGame, NeverRepeatsAnEdgeWhenItRepeatsAnInput) {
  std::string seen;
  const Button fire = drill().fire;
  for (const Frame& frame :
       {holding(one, fire), Frame{}, holding(one, fire), letting_go(one), Frame{}}) {
    world.step(frame);
    const Player& player = *view().player(one);
    seen += player.just_pressed(fire)    ? 'P'
            : player.just_released(fire) ? 'R'
            : player.pressed(fire)       ? '='
                                         : '.';
  }
  EXPECT_EQ(seen, "P==R.");
}

TEST_F(AGame, CleansAnInput) {
  world.step({.inputs = {{one, {UINT32_MAX, {-200, 9, 5}}}}});
  EXPECT_EQ(view().player(one)->input, (Input{3, {-100, 3}}));
}

TEST_F(AGame, RefusesACommandByNameAndChangesNothing) {
  const auto variable = [](auto declared) { return raw(declared); };
  const std::vector<std::pair<Command, ErrorCode>> rows{
      {SpawnBlueprint{}, ErrorCode::undeclared},
      {SpawnBlueprint{BlueprintId{5}}, ErrorCode::undeclared},
      {SpawnBlueprint{drill().shot, Seat{3}}, ErrorCode::no_such_player},
      {SpawnBlueprint{.blueprint = drill().post, .velocity = {1, 0}}, ErrorCode::out_of_range},
      {SetVariable{5, 0, 1}, ErrorCode::undeclared},
      {SetVariable{variable(drill().bank), 1, 1}, ErrorCode::out_of_range},
      {SetVariable{variable(drill().hits), 257, 1}, ErrorCode::no_such_player},
      {SetVariable{variable(drill().life), 99, 1}, ErrorCode::no_such_body},
      {GameCommand{CommandId{1}}, ErrorCode::undeclared},
      {GameCommand{drill().reward, {1}}, ErrorCode::out_of_range},
  };
  for (const auto& [command, code] : rows) {
    EXPECT_EQ(code_of(world.apply(command)), code) << command.index();
    EXPECT_EQ(world.state(), two_players());
  }
}

TEST_F(AGame, ClampsASumAndStoresNoZero) {
  const size_t stored = world.state().values.size();
  world.step({.commands = {GameCommand{drill().reward, {1, INT32_MAX}},
                           GameCommand{drill().reward, {1, 9}}}});
  EXPECT_EQ(view().get(drill().hits, one), INT32_MAX);
  world.step({.commands = {SetVariable{raw(drill().hits), 1, 0}}});
  EXPECT_EQ(world.state().values.size(), stored);
}

TEST_F(AGame, GivesAPlayerANewBodyOnlyWhenItHasNone) {
  const SpawnBlueprint pawn{drill().pawn, one, px(30, 30)};
  world.step(
      {.commands = {pawn, Despawn{first_pawn}, SpawnBlueprint{drill().shot, one, px(90, 30)}}});
  EXPECT_EQ(view().player(one)->body, first_pawn);
  world.step({.commands = {pawn}});
  EXPECT_EQ(view().player(one)->body, BodyId{12});
}

TEST_F(AGame, RefusesAStateOfAnotherGame) {
  for (const auto edit : std::initializer_list<void (*)(State&)>{
           [](State& s) { s.world.settings.tick_rate = 30; },
           [](State& s) { s.players.push_back({Seat{5}}); },
           [](State& s) { s.players[0].input.axes[0] = 101; },
           [](State& s) { s.players[0].before = 4; },
           [](State& s) { s.values[0].key.variable = 2; },
           [](State& s) { s.values.back().key.variable = 5; }}) {
    State state = two_players();
    edit(state);
    EXPECT_EQ(code_of(world.load(encode_state(state))), ErrorCode::other_game);
  }
}

TEST_F(AGame, NamesAPlayerOrAVariableThatDiffers) {
  State other = world.state();
  other.players[1].input.axes[0] = 4;
  write_variable(other.values, {Scope::player, 1, raw(drill().cooldown)}, 9);
  write_variable(other.values, {Scope::body, 6, raw(drill().life)}, 0);
  std::vector<std::string> found;
  for (const Difference& difference : differences(world.state(), other, 9, drill().schema())) {
    found.push_back(location_of(difference) + " " + difference.left + " " + difference.right);
  }
  EXPECT_THAT(found, ElementsAre("player 2 input.axes[0] 0 4", "player 1 variables.cooldown 0 9",
                                 "body 6 variables.life 40 0"));
}

TEST_F(AGame, CanUndoTheCommandsDrawsAndEffectsOfARule) {
  State state = world.state();
  Workspace workspace;
  Simulation sim(drill(), state, workspace);
  sim.emit({drill().fired});
  Simulation::Savepoint point;
  sim.save(point);
  sim.spawn(drill().post);
  sim.apply(Despawn{first_pawn});
  sim.emit({drill().hit, 0, {}, sim.random(1, 6)});
  ASSERT_FALSE(state == world.state());
  sim.restore(point);
  EXPECT_TRUE(state == world.state());
  EXPECT_THAT(workspace.effects, ElementsAre(Effect{drill().fired}));
}

TEST_F(AGame, VisitsStaticAndMovingBodiesInIdOrderWhileTheyComeAndGo) {
  State state = world.state();
  Workspace workspace;
  Simulation sim(drill(), state, workspace);
  const BodyId post = sim.spawn(drill().post);
  EXPECT_EQ(sim.body(post).value_or(Body{}).position, px(200, 60));
  sim.apply(SetBody{{.id = first_pawn, .blueprint = drill().post}});
  sim.apply(SetBody{{.id = second_pawn, .blueprint = drill().post}});
  std::vector<BodyId> visited;
  sim.for_each_body(drill().post, [&](const Body& body) {
    visited.push_back(body.id);
    sim.apply(Despawn{second_pawn});
    sim.spawn(drill().post);
  });
  EXPECT_THAT(visited, ElementsAre(BodyId::first, first_pawn, post));
  EXPECT_EQ(sim.random(0, -1), 0);
}

TEST(AResult, ThatIsUsedUncheckedEndsTheProgramWithItsMessage) {
  EXPECT_DEATH(*make_state({.tick_rate = 1}), "tick_rate is 1");
}

RC_GTEST_PROP(AnyFrames, KeepAStateLegalAndEncodable, (uint64_t seed)) {
  Rng rng(seed);
  WorldManager world(drill(), *start_match(drill(), seed));
  WorldManager loaded(drill(), world.state());
  for (int tick = 0; tick < 80; ++tick) {
    world.step(random_frame(rng, world.state()));
    RC_ASSERT(message_of(loaded.load(encode_state(world.state()))).empty());
    RC_ASSERT(loaded.state() == world.state());
  }
}

class GenerousDrill : public Drill {
  struct Logic : LogicHandler {
    void server_tick(Authority& server, std::span<const Event> /*events*/) override {
      server.apply(Despawn{BodyId{999}});
      server.add(drill().bank, server.random(1, 1000));
    }
  };
  std::unique_ptr<LogicHandler> make_logic() const override { return std::make_unique<Logic>(); }
};

TEST(ServerLogic, ChangesTheStateOnlyThroughTheFrameAndDrawsInSecret) {
  const GenerousDrill game;
  Match match(game, two_players(), 5);
  WorldManager client(game, two_players());
  for (int tick = 0; tick < 10; ++tick) {
    match.play();
    EXPECT_EQ(match.frame().commands.size(), 1);
    client.step(match.frame());
  }
  EXPECT_EQ(client.state(), match.state());
  EXPECT_GT(GameView(client.state()).get(game.bank), 1000);
  EXPECT_EQ(match.state().random, two_players().random);
}

TEST(Bots, JoinPlayAndGiveUpTheirSeatWhenTheyLeave) {
  Match match(drill(), *start_match(drill()), 1);
  EXPECT_TRUE(match.add_bot(Seat{5}));
  match.add_bot(two);
  for (int tick = 0; tick < 300; ++tick) match.play();
  EXPECT_GT(GameView(match.state()).get(drill().shots), 0);
  match.play(holding(two, drill().brake));
  EXPECT_EQ(match.state().players[0].input, Input{bit_of(drill().brake)});
  match.play({.leaves = {two}, .joins = {two}});
  match.play();
  EXPECT_THAT(match.frame().inputs, IsEmpty());
}

}  // namespace
}  // namespace actionnet::testing
