#include "actionnet/games/soccer.hpp"

#include "actionnet/rollback/replay_player.hpp"
#include "actionnet/rollback/replay_writer.hpp"
#include "support/matches.hpp"

namespace actionnet::testing {
namespace {

class ASoccerMatch : public ::testing::Test {
 protected:
  GameView view() const { return match.state(); }
  const Body& the_ball() const { return *match.world().find(Soccer::the_ball); }
  void wait(int ticks) {
    for (; ticks > 0; --ticks) match.play();
  }
  void start_play(const std::vector<Seat>& seats = {one, two}) {
    match.play({.joins = seats});
    wait(Soccer::kickoff_ticks - 1);
  }
  Frame ball_at(Vec2 position, Vec2 velocity = {}) const {
    return {.commands = {Teleport{Soccer::the_ball, position},
                         SetVelocity{Soccer::the_ball, velocity}}};
  }
  std::string teams() const {
    std::string digits;
    for (const Player& player : view().players()) {
      digits += std::to_string(view().get(game.team, player.seat));
    }
    return digits;
  }
  int boxes() const {
    int count = 0;
    view().for_each_mover(game.box, [&](const Body& /*box*/) { ++count; });
    return count;
  }

  const Soccer game;
  Match match{game, *start_match(game), 1};
};

TEST_F(ASoccerMatch, HoldsPlayersStillUntilTheWhistle) {
  match.play({.joins = {one}, .inputs = holding(one, game.right).inputs});
  const BodyId id = view().player(one)->body;
  wait(Soccer::kickoff_ticks - 1);
  EXPECT_EQ(match.world().find(id)->position, px(500, 300));
  ASSERT_EQ(match.world().effects().size(), 1);
  EXPECT_EQ(match.world().effects()[0].kind, game.whistled);
  wait(30);
  EXPECT_GT(match.world().find(id)->position.x, px(550));
}

TEST_F(ASoccerMatch, BalancesTheTeamsAtAJoinAndAtAKickoff) {
  start_play({one, two, Seat{3}, Seat{4}, Seat{5}});
  EXPECT_EQ(teams(), "12121");
  match.play({.leaves = {two, Seat{4}}, .commands = {GameCommand{game.goal, {1}}}});
  EXPECT_EQ(teams(), "111");
  wait(180);
  EXPECT_EQ(teams(), "112");
}

TEST_F(ASoccerMatch, KicksOnlyInReachAndAfterTheCooldown) {
  start_play();
  const auto speed_after_kick = [&](double distance) {
    Frame frame = ball_at(px(500 + distance, 300));
    frame.inputs = letting_go(one).inputs;
    match.play(frame);
    match.play(holding(one, game.kick));
    return vx_of(the_ball());
  };
  EXPECT_NEAR(speed_after_kick(56), 600, 10);
  EXPECT_EQ(speed_after_kick(56), 0);
  wait(20);
  EXPECT_EQ(speed_after_kick(56.001), 0);
}

TEST_F(ASoccerMatch, AwardsAGoalOnceCelebratesAndKicksOffAgain) {
  start_play();
  match.play(ball_at(px(1200, 360), px(600, 0)));
  wait(10);
  EXPECT_EQ(view().get(game.phase), Soccer::celebrating);
  match.play(ball_at(px(80, 360), px(-600, 0)));
  wait(180);
  EXPECT_EQ(view().get(game.left_score), 1);
  EXPECT_EQ(view().get(game.right_score), 0);
  EXPECT_EQ(view().get(game.phase), Soccer::kickoff_phase);
  EXPECT_EQ(the_ball().position.x, Soccer::centre.x);
}

TEST_F(ASoccerMatch, NeverLetsAClientAwardAGoal) {
  start_play();
  WorldManager client(game, match.state());
  client.step(ball_at(px(1200, 360), px(600, 0)));
  for (int tick = 0; tick < 30; ++tick) client.step();
  EXPECT_EQ(GameView(client.state()).get(game.left_score), 0);
}

TEST_F(ASoccerMatch, DropsABoxOnRequestWhereThereIsRoomAndTakesItAway) {
  start_play();
  const auto request = [&] {
    match.play(letting_go(one));
    match.play(holding(one, game.drop_box));
    return boxes();
  };
  match.play(ball_at(px(440, 300)));
  EXPECT_EQ(request(), 0);
  match.play(ball_at(Soccer::centre));
  EXPECT_EQ(request(), 1);
  wait(479);
  EXPECT_EQ(boxes(), 1);
  EXPECT_EQ(request(), 0);
}

TEST_F(ASoccerMatch, EndsWhenTheClockRunsOutAndThenStartsAfresh) {
  start_play();
  match.play(
      {.commands = {SetVariable{raw(game.clock), 0, 5}, SetVariable{raw(game.left_score), 0, 3}}});
  wait(5);
  EXPECT_EQ(view().get(game.phase), Soccer::ended);
  wait(600);
  EXPECT_EQ(view().get(game.clock), Soccer::match_ticks);
  EXPECT_EQ(view().get(game.left_score), 0);
}

TEST_F(ASoccerMatch, LinesUpSixtyFourPlayersWithNoneTouching) {
  for (uint8_t seat = 1; seat <= 64; ++seat) match.add_bot(Seat{seat});
  wait(3);
  EXPECT_EQ(view().players().size(), 64);
  EXPECT_THAT(match.state().world.contacts, IsEmpty());
}

TEST_F(ASoccerMatch, OfEightBotsHasGoalsAtBothEndsAndReplaysFromUnder120KB) {
  Bytes file;
  ReplayWriter writer(game.schema(), match.state(),
                      [&](auto bytes) { file.insert(file.end(), bytes.begin(), bytes.end()); });
  for (uint8_t seat = 1; seat <= 8; ++seat) match.add_bot(Seat{seat});
  int changes = 0;
  while (view().get(game.phase) != Soccer::ended) {
    match.play();
    writer.add(match.frame(), match.state());
    for (const Player& player : view().players()) {
      changes += player.input.buttons != player.before ? 1 : 0;
    }
  }
  ASSERT_FALSE(writer.finish(match.state()));

  const Replay replay = *read_replay(file);
  EXPECT_EQ(replay.hashes.size(), 1 + 5 * 60 * 60);
  EXPECT_EQ(message_of(verify_replay(game, replay)), "");
  EXPECT_LT(file.size(), 120'000);
  EXPECT_GT(view().get(game.left_score), 0);
  EXPECT_GT(view().get(game.right_score), 0);
  EXPECT_NEAR(changes / 8.0 / 300, 5, 0.75);
  print_figure("replay bytes", static_cast<double>(file.size()));
  print_figure("input changes a second", changes / 8.0 / 300);
}

}  // namespace
}  // namespace actionnet::testing
