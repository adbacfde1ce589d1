// Levels, the lobby, and the sync test's rounds.

#include "actionnet/rollback/sync_test.hpp"
#include "support/rooms.hpp"

namespace actionnet::testing {
namespace {

// Its first state has a floor, and its logic builds only the other levels.
class Arena : public RoomGame {
 public:
  Arena() : RoomGame({.name = "arena", .max_players = 2}) {}
  const BlueprintId floor = add_blueprint("floor", SpawnWhen::at_start, {.type = BodyType::fixed});
  const BlueprintId crate = add_blueprint("crate", SpawnWhen::by_command, {});
  const BodyVariable paint = add_body_variable("paint");
  const WorldVariable live = add_world_variable("live");
  const WorldVariable noted = add_world_variable("noted");
  const Choice fighter = add_choice("fighter", 3);

  void start(Simulation& sim) const override { sim.set(paint, BodyId{5}, 7); }
  std::unique_ptr<RoomLogic> make_room_logic() const override {
    return std::make_unique<Logic>(*this);
  }

 private:
  struct Logic : RoomLogic {
    explicit Logic(const Arena& its_game) : game(its_game) {}
    void build_level(Room& /*room*/, Authority& server, int32_t level) override {
      if (level != 0) server.spawn(game.crate);
    }
    void begin_round(Room& /*room*/, Authority& server) override { server.set(game.live, 1); }
    const Arena& game;
  };
};

TEST(ARoom, HasItsFirstLevelAgainAfterAnother) {
  const Arena game;
  Netsim sim(game, *start_match(game), 1, {.replication = Replication::inputs});
  sim.add_player(as(1));
  for (const int32_t level : {1, 0, 2, 0}) {
    sim.room()->start_round(level, 2);
    sim.run_for(seconds);
    const GameView view(sim.server().state());
    const std::vector<Body> bodies = all_bodies(view.state().world);
    ASSERT_EQ(bodies.size(), 1) << level;
    EXPECT_EQ(bodies[0].blueprint, level == 0 ? game.floor : game.crate);
    EXPECT_EQ(view.get(game.paint, bodies[0].id), level == 0 ? 7 : 0);
  }
  expect_all_playing(sim);
}

TEST(TagsLobby, WaitsOnlySoLongForOneWhoIsNeverReady) {
  Scripted<Tag> game;
  game.script = [](Membership& me, const GameView& /*view*/, const Picture& /*drawn*/) {
    if (me.self()->seat == one && !me.self()->is_ready) static_cast<void>(me.set_ready(true));
  };
  Netsim sim(game, *start_match(game), 1);
  sim.add_player(as(1));
  sim.add_player(as(2));
  const auto has_begun = [&] { return sim.room()->round().number != 0; };
  EXPECT_FALSE(run_until(sim, 20 * seconds, has_begun));
  EXPECT_TRUE(run_until(sim, 5 * seconds, has_begun));
}

// It keeps a count outside its state, but only when something is so.
class Leaking : public Arena {
 public:
  using Condition = bool (*)(const Arena&, const GameView&);
  explicit Leaking(Condition condition) : condition_(condition) {}
  void before_physics(Simulation& sim) const override {
    if (condition_(*this, sim)) sim.set(noted, ++count_);
  }

 private:
  Condition condition_;
  mutable int32_t count_ = 0;
};

TEST(TheSyncTestOfARoom, BeginsRoundsBuildsLevelsAndMakesChoices) {
  const std::initializer_list<Leaking::Condition> conditions{
      [](const Arena& game, const GameView& view) { return view.get(game.live) != 0; },
      [](const Arena& /*game*/, const GameView& view) {
        return view.state().world.statics.all().empty();
      },
      [](const Arena& game, const GameView& view) {
        return view.player(one) != nullptr && view.get(game.fighter.variable, one) == 2;
      }};
  for (const Leaking::Condition condition : conditions) {
    EXPECT_THAT(sync_test(Leaking(condition), {.ticks = 100}).message, HasSubstr("noted"));
  }
  EXPECT_TRUE(sync_test(Arena(), {.ticks = 100}).passed);
}

}  // namespace
}  // namespace actionnet::testing
