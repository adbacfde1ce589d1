// `run --record`, `replay`, `diff` and `synctest`.

#include "actionnet/internal/games/drill.hpp"
#include "tests/support/workbench.hpp"

namespace actionnet::kit {
namespace {

constexpr const char* duel = R"(game = "drill"
ticks = 200
[[player]]
count = 2
[[input]]
player = 1
tick = 50
press = ["fire"]
)";

// Another build of the drill, with the same schema: a shot swerves in its fifth tick.
class DriftingDrill : public Drill {
 public:
  explicit DriftingDrill(int32_t swerve) : swerve_(swerve) {}

 private:
  void before_physics(Simulation& sim) const override {
    Drill::before_physics(sim);
    sim.for_each_mover(shot, [&](const Body& flying) {
      if (sim.get(life, flying.id) == 36) {
        sim.apply(SetVelocity{flying.id, flying.velocity + Vec2{0, swerve_}});
      }
    });
  }

  int32_t swerve_;
};

class Replays : public Workbench {
 protected:
  std::string record(const std::string& name, const std::string& scenario, Words flags = {},
                     const Games& games = {}) {
    flags.insert(flags.begin(), {"run", write("s.toml", scenario), "--record", path(name)});
    const Ran ran = actionnet_with(games, flags);
    EXPECT_EQ(ran.status, Exit::passed) << ran.err;
    return path(name);
  }

  const DriftingDrill slipping{1};
  const DriftingDrill drifting{5000};
};

TEST_F(Replays, OneThatWasRecordedIsVerifiedWithOrWithoutAGame) {
  for (const std::string& scenario :
       {std::string(duel), read_text(source_dir / "vectors/scenarios/tower.toml")}) {
    const Ran ran = actionnet({"replay", record("a b.replay", scenario)});
    EXPECT_EQ(ran.status, Exit::passed) << ran.err;
    EXPECT_THAT(ran.out, AllOf(HasSubstr("Verified"), HasSubstr("from 0 to 200")));
  }
}

TEST_F(Replays, OneCutShortPlaysToItsLastWholeRecordAndSaysSo) {
  const std::string whole = read_bytes(record("a.replay", duel));
  const std::string cut = write("cut.replay", whole.substr(0, whole.size() - 1000));
  const Ran ran = actionnet({"replay", cut});
  EXPECT_EQ(ran.status, Exit::passed);
  EXPECT_THAT(ran.out, AllOf(HasSubstr("cut short"), HasSubstr("from 0 to 120")));
  EXPECT_THAT(actionnet({"generate", cut, "--out", path("out")}).out, HasSubstr("cut short"));
  EXPECT_EQ(actionnet({"diff", cut, path("a.replay")}).status, Exit::passed);
}

TEST_F(Replays, ABadFileIsRefusedByEveryCommandWithItsCause) {
  std::string damaged = read_bytes(record("a.replay", duel));
  std::string newer = damaged;
  damaged[damaged.size() / 2] ^= 4;
  newer[4] = 2;
  for (const auto& [content, cause] :
       {std::pair{damaged, "is damaged"}, {newer, "format 2"}, {"", "it is empty"}}) {
    const std::string bad = write("bad.replay", content);
    for (const Words& args : {Words{"replay", bad},
                              {"diff", path("a.replay"), bad},
                              {"synctest", bad},
                              {"generate", bad, "--out", path("out")}}) {
      const Ran ran = actionnet(args);
      EXPECT_EQ(ran.status, Exit::bad_input);
      EXPECT_THAT(ran.err, AllOf(HasSubstr("bad.replay: "), HasSubstr(cause)));
    }
  }
}

TEST_F(Replays, AnOutputNeverReplacesAnInputNorAGoodReplayWithAFailedRun) {
  const std::string replay = record("a.replay", duel);
  EXPECT_EQ(actionnet({"replay", replay, "--html", replay}).status, Exit::bad_input);
  EXPECT_EQ(actionnet({"run", path("s.toml"), "--record", path("./s.toml")}).status,
            Exit::bad_input);
  EXPECT_EQ(actionnet({"replay", replay, "--html", path("s.toml")}).status, Exit::bad_input);
  const std::string faulty = write(
      "faulty.toml", duel + std::string("[[command]]\ntick = 99\nbody = 77\ndespawn = true\n"));
  for (const std::string& target : {path("s.toml"), replay}) {
    EXPECT_EQ(actionnet({"run", faulty, "--record", target}).status, Exit::bad_input);
  }
  EXPECT_THAT(actionnet({"replay", replay}).out, HasSubstr("from 0 to 200"));
  EXPECT_THAT(actionnet({"run", replay}).err, HasSubstr("play it with `replay`"));
  EXPECT_EQ(read_text(path("s.toml")), duel);
  EXPECT_EQ(actionnet({"replay", replay}).status, Exit::passed);
}

TEST_F(Replays, OneFromABuildThatComputesOtherwiseFailsAtItsTickAndMakesNoVector) {
  const std::string replay = record("a.replay", duel, {}, {&drifting});
  const Ran ran = actionnet({"replay", replay, "--html", path("a.html")});
  EXPECT_EQ(ran.status, Exit::failed);
  EXPECT_THAT(ran.out, AllOf(HasSubstr("at tick 54"), HasSubstr("next keyframe, tick 200")));
  EXPECT_THAT(read_text(path("a.html")), HasSubstr("\"last\":53"));
  EXPECT_THAT(actionnet({"generate", replay, "--out", path("out")}).err, HasSubstr("its tick 54"));
  EXPECT_THAT(actionnet({"synctest", replay}).out, HasSubstr("tick 54 gives another state"));
  EXPECT_THAT(actionnet({"replay", replay, "--from", "200", "--html", path("b.html")}).out,
              AllOf(HasSubstr("before --from"), HasSubstr("No page")));
}

TEST_F(Replays, OneWithNoTickProvesNothing) {
  const std::string replay = record("a.replay", "game = \"drill\"\nticks = 0");
  for (const Words& args : {Words{"replay", replay},
                            {"synctest", replay},
                            {"generate", replay, "--out", path("out")}}) {
    EXPECT_NE(actionnet(args).status, Exit::passed) << args[0];
  }
}

TEST_F(Replays, DiffSaysWhenTheInputsDiffered) {
  const std::string other =
      duel + std::string("[[input]]\nplayer = 2\ntick = 70\naxes = {y = -1}\n");
  const Ran ran = actionnet({"diff", record("a.replay", duel), record("b.replay", other)});
  EXPECT_EQ(ran.status, Exit::failed);
  EXPECT_THAT(ran.out, AllOf(HasSubstr("tick 70, because their inputs differed"),
                             HasSubstr("player 2 holds nothing in A, and y=-3 in B"),
                             HasSubstr("body 8 \"pawn.2\" position.y")));
}

TEST_F(Replays, DiffSaysWhenTheirCommandsOrTheirStartsDiffered) {
  const std::string a = record("a.replay", duel);
  const std::string rewarded =
      duel + std::string("[[command]]\ntick = 9\ncommand = \"reward\"\nargs = [2, 5]\n");
  EXPECT_THAT(actionnet({"diff", a, record("b.replay", rewarded)}).out,
              AllOf(HasSubstr("tick 9, because their inputs"),
                    HasSubstr("player 2 variables.hits: 0 in A, 5 in B")));
  EXPECT_THAT(actionnet({"diff", a, record("b.replay", "seed = 1\n" + std::string(duel))}).out,
              HasSubstr("tick 0, the first that they share"));
  EXPECT_THAT(actionnet({"diff", a, record("b.replay", "ticks = 1")}).out,
              HasSubstr("name is \"drill\" in A"));
}

TEST_F(Replays, DiffSaysWhenTheSimulationDifferedAndFindsTheFieldByEachMeans) {
  const std::string a = record("a.replay", duel);
  const std::string b = record("b.replay", duel, {}, {&drifting});
  const auto cause = HasSubstr("tick 54, because their simulation differed");
  const auto field = HasSubstr("body 10 \"shot.1\" velocity.y");
  EXPECT_THAT(actionnet({"diff", record("c.replay", duel, {}, {&slipping}), a}).out,
              AllOf(cause, field, HasSubstr("A's values were found")));
  EXPECT_THAT(actionnet({"replay", path("c.replay")}).out, field);

  const Ran alone = actionnet({"diff", a, b});
  EXPECT_EQ(alone.status, Exit::failed);
  EXPECT_THAT(alone.out, AllOf(cause, HasSubstr("this build reproduces A"),
                               HasSubstr("next keyframe"), HasSubstr("--oracle")));
  EXPECT_THAT(
      actionnet_with({&drifting}, {"diff", a, b, "--oracle", program("actionnet-adapter")}).out,
      AllOf(cause, field, HasSubstr("this build reproduces B")));
  EXPECT_THAT(
      actionnet({"diff", a, record("b.replay", duel, {"--keyframe-every", "1"}, {&drifting})}).out,
      AllOf(cause, field));
}

TEST_F(Replays, SynctestPassesTheSampleGamesAndFiles) {
  EXPECT_THAT(actionnet({"synctest", "--ticks", "200"}).out,
              AllOf(HasSubstr("In sync, drill"), HasSubstr("In sync, soccer")));
  const Ran ran = actionnet({"synctest", record("a.replay", duel), path("s.toml")});
  EXPECT_EQ(ran.status, Exit::passed) << ran.out << ran.err;
  for (const Words& flags :
       {Words{"--game", "socer"}, {"--game", "drill", "--players", "5"}, {"--ticks", "-1"}}) {
    Words args = flags;
    args.insert(args.begin(), "synctest");
    EXPECT_EQ(actionnet(args).status, Exit::bad_input) << flags.back();
  }
}

class DrillWithAHiddenCount : public Drill {
  void before_physics(Simulation& sim) const override {
    Drill::before_physics(sim);
    if (sim.get(shots) > 0) sim.set(bank, ++count);
  }
  mutable int32_t count = 0;
};

TEST_F(Replays, SynctestFailsAFaultyGameWithItsTickAndField) {
  const DrillWithAHiddenCount faulty;
  EXPECT_EQ(actionnet_with({&faulty}, {"synctest"}).status, Exit::failed);
  EXPECT_THAT(actionnet_with({&faulty}, {"synctest", write("s.toml", duel)}).out,
              HasSubstr("tick 50, variables.bank was"));
}

}  // namespace
}  // namespace actionnet::kit
