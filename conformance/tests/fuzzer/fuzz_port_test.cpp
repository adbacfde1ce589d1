#include <set>

#include "fuzzer/port/port_fuzzer.hpp"
#include "fuzzer/port/simplify.hpp"
#include "runner/vectors/clauses.hpp"
#include "tests/support/workbench.hpp"

namespace actionnet::kit {
namespace {

class FuzzPort : public Workbench {
 protected:
  Ran fuzz(Words args, const Words& port = {}) const {
    args.insert(args.begin(), {"fuzz", "port", "--out", path("vectors")});
    if (!port.empty()) args.emplace_back("--");
    args.insert(args.end(), port.begin(), port.end());
    Ran ran = actionnet(args);
    ran.report = parse_json(ran.out).value_or(Json{});
    return ran;
  }

  Json first_failure(const std::string& layer, const Words& port) const {
    const Ran ran = fuzz({"--json", "--seed", "1", "--rounds", "20", "--layer", layer}, port);
    EXPECT_EQ(ran.status, Exit::failed) << ran.out << ran.err;
    return ran.report["failures"].at(0);
  }
};

TEST_F(FuzzPort, FindsNothingInTheReferenceInAnyLayer) {
  const Ran ran = fuzz({"--json", "--seed", "1", "--rounds", "1"}, {program("actionnet-adapter")});
  EXPECT_EQ(ran.status, Exit::passed) << ran.out << ran.err;
  for (const Layer& layer : known_layers()) {
    EXPECT_GT(ran.report["layers"][std::string(layer.name)]["cases"], 0) << layer.name;
  }
  EXPECT_FALSE(std::filesystem::exists(path("vectors")));
}

TEST_F(FuzzPort, PassesOverWhatAPortLacksOnlyIfItIsUnfinished) {
  const Words port{program("faulty-port"), "unsupported", "isqrt"};
  EXPECT_EQ(first_failure("math", port)["verdict"], "unsupported");
  EXPECT_THAT(fuzz({"--rounds", "1", "--layer", "math"}, port).out, HasSubstr("add --unfinished"));
  const Ran ran =
      fuzz({"--json", "--seed", "1", "--rounds", "2", "--layer", "math", "--unfinished"}, port);
  EXPECT_EQ(ran.status, Exit::passed) << ran.out;
  EXPECT_GT(ran.report["layers"]["math"]["unsupported"], 0);
}

TEST_F(FuzzPort, NamesTheClauseOfTheWholeOperation) {
  const Json failure = first_failure("physics", {program("faulty-port"), "no-result", "ray_query"});
  EXPECT_EQ(failure["clause"], "physics.ray-query");
}

TEST_F(FuzzPort, PassesOtherPoliciesInNetAndNotInTuning) {
  for (const char* port : {"mutant-slower-handshake", "mutant-longer-lead"}) {
    const Ran ran = fuzz({"--seed", "1", "--rounds", "10", "--layer", "net"}, {program(port)});
    EXPECT_EQ(ran.status, Exit::passed) << ran.out;
  }
  EXPECT_THAT(first_failure("tuning", {program("mutant-longer-lead")})["clause"],
              HasSubstr("tuning."));
}

TEST_F(FuzzPort, SavesAVectorThatOnlyTheWrongPortFails) {
  const Json failure = first_failure("math", {program("mutant-floor-division")});
  EXPECT_EQ(failure["clause"], "math.div-trunc");
  EXPECT_THAT(failure["request"],
              ::testing::MatchesRegex(R"(math.div_trunc \["-?[0-9]","-?[0-9]"\])"));
  EXPECT_EQ(certify({"--", program("mutant-floor-division")}).status, Exit::failed);
  EXPECT_EQ(certify({}).status, Exit::passed);
}

TEST_F(FuzzPort, ShrinksAWorldAndNamesTheTickTheBodyTheFieldAndTheClause) {
  const Json failure = first_failure("world", {program("mutant-float-solver")});
  EXPECT_LE(failure["bodies"], 2);
  EXPECT_EQ(failure["ticks"], 1);
  for (const char* key : {"tick", "body", "field", "clause"}) {
    EXPECT_TRUE(failure.contains(key)) << key;
  }
}

TEST_F(FuzzPort, KeepsTheStepsThatAFailureNeeds) {
  const Json failure = first_failure("world", {program("mutant-unsaved-cache")});
  EXPECT_THAT(read_text(failure["file"].get<std::string>()),
              AllOf(HasSubstr("world.save"), HasSubstr("world.restore")));
  EXPECT_LE(failure["requests"], 4);
}

TEST_F(FuzzPort, ASeedGivesTheSameFindingAndAnotherSeedOtherCases) {
  const auto found_with = [&](const char* seed) {
    const Ran ran =
        fuzz({"--json", "--seed", seed, "--layer", "physics"}, {program("mutant-float-solver")});
    const Json file =
        Json::parse(read_text(ran.report["failures"].at(0)["file"].get<std::string>()));
    return file["groups"][0]["cases"];
  };
  EXPECT_EQ(found_with("5"), found_with("5"));
  EXPECT_NE(found_with("5"), found_with("6"));
}

TEST_F(FuzzPort, ExposesAPortThatHasMemorisedTheVectors) {
  use_vectors({"math/div_trunc"});
  const Words parrot{"python3", write("parrot.py", R"(import json, sys
known = {json.dumps([case["op"], case["args"]]): case
         for group in json.load(open(sys.argv[1]))["groups"] for case in group["cases"]}
for request in map(json.loads, sys.stdin):
    case = known.get(json.dumps([request["op"], request.get("args")]), {"ok": "0"})
    if request["op"] == "hello":
        case = {"ok": {"name": "parrot", "layers": ["math"]}}
    print(json.dumps({**case, "id": request["id"]}), flush=True)
)"),
                     path("vectors/math/div_trunc.json")};
  EXPECT_EQ(certify({"--", parrot[0], parrot[1], parrot[2]}).status, Exit::passed);
  EXPECT_EQ(first_failure("math", parrot)["clause"], "math.div-trunc");
}

TEST_F(FuzzPort, ReportsACrashAndGoesOnToFurtherFailuresIfAsked) {
  const Ran ran = fuzz({"--seed", "1", "--rounds", "1", "--layer", "math", "--max-failures", "9"},
                       {program("faulty-port"), "exit", "math.rem_"});
  EXPECT_EQ(ran.status, Exit::failed);
  EXPECT_THAT(ran.out, AllOf(HasSubstr("rem_trunc"), HasSubstr("rem_floor"), HasSubstr("panic"),
                             HasSubstr("2 failures"), Not(HasSubstr("\x1b"))));
}

TEST_F(FuzzPort, NamesWhatIsWrongWithItsUse) {
  EXPECT_THAT(fuzz({"--layer", "net"}, {program("faulty-port"), "math-only", "hello"}).err,
              HasSubstr("it claims math"));
  EXPECT_THAT(fuzz({"./my-port"}).err, HasSubstr("actionnet fuzz port -- ./my-port"));
  EXPECT_EQ(fuzz({}, {path("no-such-port")}).status, Exit::unreachable);
  write("vectors", "a file");
  const Ran ran = fuzz({});
  EXPECT_EQ(ran.status, Exit::bad_input);
  EXPECT_THAT(ran.err, HasSubstr("not a folder"));
}

TEST(Families, EachHasANameOfItsOwnAndAClauseThatExists) {
  std::set<std::string> names;
  for (const Family& family : all_families()) {
    EXPECT_TRUE(names.insert(family.layer + "/" + family.name).second) << family.name;
    EXPECT_NE(find_clause(family.clause), nullptr) << family.clause;
  }
}

TEST(Simplify, LeavesOnlyWhatTheFailureNeeds) {
  Json bodies = Json::parse(R"([{"shape":{"circle":4321},"mass":777},
    {"shape":{"circle":1234},"position":[56789,-321],"friction":99}])");
  simplify(bodies, Strings::bytes, [&] {
    return std::any_of(bodies.begin(), bodies.end(), [](const Json& body) {
      return body.contains("position") && body["position"][0] > 50'000;
    });
  });
  EXPECT_EQ(dump(bodies), R"([{"shape":{"circle":0},"position":[56000,0]}])");
}

}  // namespace
}  // namespace actionnet::kit
