#include "actionnet/rollback/sync_test.hpp"

#include "actionnet/games/soccer.hpp"
#include "support/matches.hpp"

namespace actionnet::testing {
namespace {

class Dasher : public Game {
 public:
  Dasher() : Game({.name = "dasher", .version = 1, .max_players = 1}) {}
  const BlueprintId disc = add_blueprint("disc", SpawnWhen::per_player, {.drag = 1000});
  const Button dash = add_button("dash");
  const EffectKind whoosh = add_effect("whoosh");
};

class WithAStaticCooldown : public Dasher {
  void start(Simulation& /*sim*/) const override { cooldown = 0; }
  void before_physics(Simulation& sim) const override {
    if (cooldown > 0) --cooldown;
    for (const Player& player : sim.players()) {
      if (!player.just_pressed(dash) || cooldown > 0) continue;
      sim.apply(Impulse{player.body, {{px(100), 0}}});
      cooldown = 30;
    }
  }
  static inline int cooldown = 0;
};

struct WithACounterInItsEffects : Dasher {
  void before_physics(Simulation& sim) const override { sim.emit({whoosh, ++count}); }
  mutable uint32_t count = 0;
};

TEST(SyncTest, CatchesACooldownInAStaticVariableWithItsTickAndField) {
  const WithAStaticCooldown game;
  WorldManager world(game, *start_match(game));
  SyncChecker checker(game, world.state());
  SyncResult result;
  for (uint32_t tick = 1; tick <= 60 && result.passed; ++tick) {
    const Frame frame = tick == 1    ? Frame{.joins = {one}}
                        : tick == 17 ? holding(one, game.dash)
                                     : Frame{};
    world.step(frame);
    result = checker.check(frame, world);
  }
  ASSERT_FALSE(result.passed);
  EXPECT_EQ(result.tick, Tick{17});
  EXPECT_EQ(location_of(result.difference.value_or(Difference{})), "body 5 position.x");
  EXPECT_THAT(result.message, HasSubstr("tick 17, body 5 position.x was 1653, and is 0"));
}

TEST(SyncTest, CatchesItInOneCall) {
  const SyncResult result = sync_test(WithAStaticCooldown());
  EXPECT_FALSE(result.passed);
  EXPECT_THAT(result.message, HasSubstr("position.x"));
}

TEST(SyncTest, CatchesEffectsThatDifferWhenTheStateDoesNot) {
  EXPECT_THAT(sync_test(WithACounterInItsEffects()).message, HasSubstr("tick 1, effects[0].key"));
}

TEST(SyncTest, CatchesAnIdThatOnlyTheMachineThatStartedTheMatchKnows) {
  struct WithACachedId : Dasher {
    void start(Simulation& sim) const override { rock = sim.spawn(disc); }
    void before_physics(Simulation& sim) const override { sim.apply(Force{rock, {{0, px(900)}}}); }
    mutable BodyId rock{};
  };
  EXPECT_THAT(sync_test(WithACachedId()).message, HasSubstr("tick 1, body 5 position.y"));
}

TEST(SyncTest, CatchesAStartThatIsNotRepeatable) {
  struct WithACountedStart : Dasher {
    void start(Simulation& sim) const override { sim.spawn({disc, {}, {++starts, 0}}); }
    mutable int32_t starts = 0;
  };
  EXPECT_THAT(sync_test(WithACountedStart()).message,
              HasSubstr("two starts from one seed differ in body 5"));
}

TEST(SyncTest, PlaysWithASeatEmptyAfterItWasTaken) {
  struct WithAFaultWhenEmpty : WithACounterInItsEffects {
    void before_physics(Simulation& sim) const override {
      if (sim.players().empty()) WithACounterInItsEffects::before_physics(sim);
    }
  };
  EXPECT_EQ(sync_test(WithAFaultWhenEmpty(), {.ticks = 100}).tick, Tick{51});
}

TEST(SyncTest, MentionsACommandOfTheRulesThatWasRefused) {
  struct WithTooGreatAForce : Dasher {
    void joined(Simulation& sim, Seat seat) const override {
      sim.apply(Force{sim.player(seat)->body, {{INT64_MAX, 0}}});
    }
  };
  const SyncResult result = sync_test(WithTooGreatAForce());
  EXPECT_TRUE(result.passed);
  EXPECT_THAT(result.message,
              HasSubstr("at tick 1 the game's own force command was refused: linear"));
}

TEST(SyncTest, PassesTheSampleGames) {
  for (const SyncResult& result :
       {sync_test(drill(), {.ticks = 900}), sync_test(Soccer(), {.ticks = 900})}) {
    EXPECT_TRUE(result.passed) << result.message;
    EXPECT_THAT(result.message, ::testing::Not(HasSubstr("refused")));
  }
}

TEST(SyncTest, FailsWhenItCouldTestNothing) {
  EXPECT_THAT(sync_test(drill(), {.players = 5}).message, HasSubstr("players"));
  EXPECT_FALSE(sync_test(drill(), {.ticks = 0}).passed);
  EXPECT_FALSE(sync_test(Game({.name = "bad", .max_players = 99})).passed);
}

struct WithBodiesNotedAsTheyJoin : Dasher {
  void joined(Simulation& sim, Seat seat) const override { body = sim.player(seat)->body; }
  void before_physics(Simulation& sim) const override {
    if (raw(sim.state().tick) > 70) sim.apply(Impulse{body, {{px(1), 0}}});
  }
  mutable BodyId body{};
};

TEST(SyncTest, JoinsLate) {
  EXPECT_EQ(sync_test(WithBodiesNotedAsTheyJoin(), {.ticks = 100}).tick, Tick{71});
}

TEST(SyncTest, FailsAGameThatHasNothingAndSaysWhatItDidNotTry) {
  EXPECT_THAT(sync_test(Game({.name = "empty"})).message, HasSubstr("nothing to test"));
  const Dasher game;
  EXPECT_THAT(sync_test(game, game, {.ticks = 10}).message, HasSubstr("a second copy"));
  EXPECT_THAT(sync_test(game, {.ticks = 10}).message, ::testing::EndsWith("other inputs"));
}

}  // namespace
}  // namespace actionnet::testing
