// A layer that the kit knows nothing of. This program is also its port: with the argument "adapter"
// it answers requests.

#include "adapter/operation_table.hpp"
#include "fuzzer/families/families.hpp"
#include "generator/builtin_cases.hpp"
#include "tests/support/workbench.hpp"
#include "toy_solver.hpp"

namespace actionnet::kit {
namespace {

bool is_wrong = false;  // As a port.

Layer track_layer() {
  const auto add = [](OperationTable& table) {
    table.operations["track.advance"] =
        taking<uint16_t, uint8_t>([](int32_t distance, int32_t speed) {
          return Answer{is_wrong ? distance + speed : toy::advanced(distance, speed)};
        });
  };
  return {.name = "track",
          .order = 100,
          .add_operations = add,
          .solvers = {&toy::track},
          .chapter = "### `track.advance` Advancing a runner\nThe distance wraps at 1000.\n"};
}

void add_track_cases(VectorFiles& files) {
  const auto add_laps = [](Recorder& recorder) {
    recorder.begin_group("laps", "Both sides of the finish line.", {"track.advance"});
    for (const int32_t distance : {0, 989, 990}) recorder.begin_case("track.advance", distance, 10);
  };
  add_files(files, "track", {{"laps", add_laps}});
}

Families track_families() {
  return {{"track", "advance", "track.advance", [](Draft& draft) {
             for (int i = 0; i < 20; ++i) {
               const int32_t distance = draft.rng.between(900, toy::lap - 1);
               draft.recorder.begin_case("track.advance", distance,
                                         draft.rng.between(0, toy::top_speed));
             }
           }}};
}

class AToyLayer : public Workbench {
 protected:
  Ran run(const Words& args) const { return actionnet_with({&race}, args); }

  std::string record(const std::string& name, const Game& build) const {
    const std::string scenario =
        write("race.toml", "game = \"race\"\nticks = 600\n[[player]]\ncount = 2\nbot = true\n");
    const Ran ran = actionnet_with(
        {&build}, {"run", scenario, "--record", path(name), "--keyframe-every", "1"});
    EXPECT_EQ(ran.status, Exit::passed) << ran.err;
    return path(name);
  }

  static Words against(const char* port, Words args) {
    args.insert(args.end(), {"--", program("toy-tests"), port});
    return args;
  }

  const toy::Race race;
  const toy::Race changed{1};
};

TEST_F(AToyLayer, HasItsVectorsGeneratedAndCertified) {
  ASSERT_EQ(run({"generate", "--builtin", "--out", path("vectors")}).status, Exit::passed);
  const Ran right = certify(against("adapter", {"--layer", "track"}));
  EXPECT_EQ(right.status, Exit::passed) << right.out << right.err;
  EXPECT_THAT(right.out, HasSubstr("all 3 cases passed"));

  const Ran wrong = certify(against("wrong-adapter", {"--layer", "track"}));
  EXPECT_EQ(wrong.status, Exit::failed);
  EXPECT_EQ(wrong.report["failures"].at(0)["case"], "track/laps/3");
  EXPECT_THAT(wrong.out, HasSubstr("Advancing a runner"));
}

TEST_F(AToyLayer, IsFuzzed) {
  const Words fuzz{"fuzz", "port",     "--layer", "track", "--seed",
                   "1",    "--rounds", "2",       "--out", path("found")};
  EXPECT_EQ(run(against("adapter", fuzz)).status, Exit::passed);
  const Ran wrong = run(against("wrong-adapter", fuzz));
  EXPECT_EQ(wrong.status, Exit::failed) << wrong.err;
  EXPECT_THAT(wrong.out, HasSubstr("track.advance"));
}

TEST_F(AToyLayer, HasItsReplaysVerifiedAndCompared) {
  const std::string first = record("a.replay", race);
  EXPECT_EQ(run({"replay", first}).status, Exit::passed);
  const Ran compared = run({"diff", first, record("b.replay", changed)});
  EXPECT_EQ(compared.status, Exit::failed) << compared.err;
  EXPECT_THAT(compared.out, ::testing::ContainsRegex(R"(first +runners\[[12]\]\.distance)"));
}

TEST_F(AToyLayer, HasAMatchMadeIntoAVectorAndAMismatchNarrowedToItsField) {
  ASSERT_EQ(run({"generate", record("a.replay", race), "--out", path("vectors")}).status,
            Exit::passed);
  const Ran right = certify(against("adapter", {}), {&race});
  EXPECT_EQ(right.status, Exit::passed) << right.out << right.err;
  const Ran wrong = certify(against("wrong-adapter", {}), {&race});
  EXPECT_EQ(wrong.status, Exit::failed) << wrong.err;
  EXPECT_THAT(wrong.report["failures"].at(0)["field"].get<std::string>(), HasSubstr("runners["));
}

}  // namespace
}  // namespace actionnet::kit

int main(int argc, char** argv) {
  using namespace actionnet;
  kit::register_layer(kit::track_layer());
  kit::register_cases(kit::add_track_cases);
  kit::register_families(kit::track_families);

  if (argc == 2 && std::string_view(argv[1]).ends_with("adapter")) {
    kit::is_wrong = argv[1] == std::string_view("wrong-adapter");
    const toy::Race race(kit::is_wrong ? 1 : 0);
    return kit::adapter_main(1, argv, {&race});
  }
  ::testing::InitGoogleMock(&argc, argv);
  return RUN_ALL_TESTS();
}
