// Ports that compute the wrong thing, and what the reports say about them.

#include <fmt/format.h>

#include <cstdio>

#include "actionnet/world/difference.hpp"
#include "actionnet/world/encoding.hpp"
#include "runner/diagnosis/recognition.hpp"
#include "runner/judging/mismatch.hpp"
#include "runner/ports/port.hpp"
#include "runner/vectors/vector_file.hpp"
#include "tests/support/workbench.hpp"

namespace actionnet::kit {
namespace {

class WrongPort : public Workbench {
 protected:
  // Finds the first difference the slow way, with none of the runner's narrowing: it compares whole
  // states after every tick and every other step.
  Json first_difference(const std::string& mutant, const std::string& vector) const {
    const auto port = process_port({program(mutant)}, std::chrono::seconds(60));
    Adapter reference;
    const auto both = [&](const std::string& op, const Json& args) {
      return std::array{reference.perform(op, args).ok,
                        port->ask(2, request_line(2, op, args)).answer.ok};
    };
    const auto state_in = [](const Json& hex) {
      return *decode_state(from_hex(hex.get<std::string>()).value_or(Bytes{}));
    };
    const VectorFile file = read_vector_file(path("vectors/" + vector + ".json"));
    for (const Step& step : file.groups[0].cases[0]) {
      const bool ticks = step.op == "world.step";
      for (size_t i = 0; i < (ticks ? step.args[1].size() : 1); ++i) {
        both(step.op, ticks ? Json::array({"w", Json::array({step.args[1][i]})}) : step.args);
        const auto [expected, actual] = both("world.encode", Json::array({"w"}));
        if (expected == actual) continue;
        const Difference first = differences(state_in(expected), state_in(actual)).at(0);
        return {{"tick", raw(state_in(expected).tick)},
                {"body", raw(first.body)},
                {"field", first.part == StatePart::body ? first.field : location_of(first)},
                {"expected", first.left},
                {"actual", first.right}};
      }
    }
    return {{"tick", "none"}};
  }

  // Certifies the mutant on one scenario, and returns the failure once it has checked its place.
  Json narrowed_failure(const std::string& mutant, const std::string& vector) {
    use_vectors({vector});
    Ran ran = certify({"--filter", vector, "--", program(mutant)});
    EXPECT_EQ(ran.status, Exit::failed);
    Json failure = ran.report["failures"][0];
    EXPECT_EQ(failure["case"], vector);
    const Json truth = first_difference(mutant, vector);
    for (const auto& item : truth.items()) {
      EXPECT_EQ(failure[item.key()], item.value()) << item.key();
    }
    return failure;
  }
};

TEST_F(WrongPort, ThatTakesABaselineForGrantedIsToldWhichRuleItsPacketsBroke) {
  use_vectors({"net/server"});
  const Ran ran = certify(
      {"--filter", "net/server/baselines", "--", program("mutant-unacknowledged-baseline")});
  EXPECT_EQ(ran.status, Exit::failed);
  EXPECT_THAT(ran.out, AllOf(HasSubstr("net.state"), HasSubstr(R"({"baseline":)"),
                             HasSubstr(R"(given     from peer 2: {"progress":)")));
}

TEST_F(WrongPort, OfRevision2IsToldTheStageAndHowToAskForIt) {
  use_vectors({"shapes/tick", "joints/tick", "character/tick"});
  // Each key is in the answers of that stage, and the last is in those of a whole tick.
  for (const auto& [op, key] : {std::pair{"shapes.rows", "turn_b"},
                                {"joints.rows", "turn_radius"},
                                {"character.move", "collider"}}) {
    const std::string port =
        fmt::format(R"sh('{}' | sed -u -E 's/"({}|idle)":-?[0-9]+/"\1":77/')sh",
                    program("actionnet-adapter"), key);
    const Ran ran =
        certify({"--filter", "shapes.tick", "--html", path("r.html"), "--", "sh", "-c", port});
    ASSERT_EQ(ran.status, Exit::failed) << ran.err;
    const std::string flag = std::string("--op ") + op;
    const auto failure = std::ranges::find_if(ran.report["failures"], [&](const Json& one) {
      return dump(one).find(flag) != std::string::npos;
    });
    ASSERT_NE(failure, ran.report["failures"].end()) << op;
    const Ran asked =
        actionnet({"ask", "--case", (*failure)["case"].get<std::string>(), "--op", op});
    EXPECT_EQ(asked.status, Exit::passed) << asked.err;
  }
}

using AnotherPolicy = Workbench;

TEST_F(AnotherPolicy, PassesNetAndFailsOnlyTuning) {
  use_vectors({"net/client", "tuning/adjuster"});
  EXPECT_EQ(certify({"--", program("mutant-slower-handshake")}).status, Exit::passed);
  Ran ran = certify({"--", program("mutant-longer-lead")});
  EXPECT_EQ(ran.report["layers"]["net"]["failed"], 0) << ran.out;
  EXPECT_GT(ran.report["layers"]["tuning"]["failed"], 0);
}

TEST_F(WrongPort, WithFloorDivisionFailsFirstAtTheFirstNegativeQuotient) {
  use_vectors(
      {"world/crawl-220hz", "physics/flight", "math/portion", "math/div_trunc", "math/div_floor"});
  Ran ran = certify({"--", program("mutant-floor-division")});
  EXPECT_EQ(ran.status, Exit::failed);
  EXPECT_EQ(ran.report["certified"], false);
  EXPECT_EQ(ran.report["causes"][0]["title"], "Failed math.div-trunc");
  EXPECT_EQ(ran.report["causes"][1]["title"], "Failed math.portion");
  EXPECT_THAT(ran.out,
              AllOf(::testing::StartsWith("Failed math.div-trunc"),
                    HasSubstr(R"(math.div_trunc ["-7","2"])"), HasSubstr(R"(expected  "-3")"),
                    HasSubstr(R"(actual    "-4")"), HasSubstr("without its fractional part")));
}

// 1 px/s westward at 220 Hz is -4.5 units a tick, so the two roundings part at once.
TEST_F(WrongPort, WithFloorDivisionIsNarrowedToTheBodyThatMovesBackward) {
  Json failure = narrowed_failure("mutant-floor-division", "world/crawl-220hz");
  EXPECT_EQ(failure["tick"], 1);
  EXPECT_EQ(failure["body_name"], "west");
  EXPECT_EQ(failure["field"], "position.x");
  EXPECT_EQ(failure["clause"], "physics.flight");
}

TEST_F(WrongPort, WithAFloatInItsSolverIsNarrowedToTheSolver) {
  Json failure = narrowed_failure("mutant-float-solver", "world/heavy-on-light");
  EXPECT_GT(failure["tick"], 1);
  EXPECT_THAT(failure["clause"],
              ::testing::AnyOf("physics.soft-pass", "physics.substeps", "physics.bounce"));
}

TEST_F(WrongPort, ThatDoesNotSaveTheContactCacheFailsAtTheRestore) {
  Json failure = narrowed_failure("mutant-unsaved-cache", "world/tower");
  EXPECT_EQ(failure["tick"], 20);
  EXPECT_EQ(failure["field"], "contact 4-5 exists");
  EXPECT_EQ(failure["clause"], "world.restore");
}

TEST_F(WrongPort, ThatNeverReadsTheContactCacheFailsOnTheTickAfterItIsFilled) {
  Json failure = narrowed_failure("mutant-unread-cache", "world/stack-20hz");
  EXPECT_EQ(failure["tick"], 2);
  EXPECT_EQ(failure["clause"], "physics.cache");
}

TEST_F(WrongPort, HasItsLaterStagesPutDownToTheFirstThatDiffers) {
  use_vectors({"physics/cache", "physics/solve", "physics/tick"});
  Ran ran = certify({"--", program("mutant-unread-cache")});
  EXPECT_EQ(ran.report["causes"].size(), 1);
  EXPECT_EQ(ran.report["causes"][0]["title"], "Failed physics.cache");
}

TEST_F(WrongPort, WithACataloguedMistakeIsToldWhichInEveryReport) {
  use_vectors({"math/div_trunc", "math/portion"});
  Ran ran = certify({"--html", path("page.html"), "--", program("mutant-floor-division")});
  const std::string says =
      "The first wrong values fit this mistake: floor division. The clause asks for truncation.";
  EXPECT_THAT(ran.out, HasSubstr(says));
  EXPECT_THAT(read_text(path("page.html")), HasSubstr(says));
  ASSERT_EQ(ran.report["recognised"].size(), 1);
  EXPECT_EQ(ran.report["recognised"][0]["mistake"], "floor-division");
}

TEST_F(WrongPort, IsRecognisedOnlyIfEveryCaseOfTheMistakeWentWrongInItsWay) {
  use_vectors({"math/div_trunc"});
  const Suite suite = load_suite(path("vectors"));
  const auto failed = [&](size_t index, const char* answer) {
    const Case& tested = suite.cases[index];
    return Outcome{
        &tested, Verdict::failed, false, {.fingerprint = fingerprint_of(tested, answer)}};
  };
  Json signatures{{{"id", "some-mistake"}}};
  for (const Outcome& outcome : {failed(0, "1"), failed(1, "2")}) {
    signatures[0]["cases"][outcome.tested->id] = outcome.finding.fingerprint;
  }
  const Outcome passed{&suite.cases[1]};
  EXPECT_EQ(recognise({failed(0, "1"), failed(1, "2"), failed(2, "3")}, signatures).size(), 1);
  EXPECT_EQ(recognise({failed(0, "1")}, signatures).size(), 1);
  EXPECT_EQ(recognise({failed(0, "1"), failed(1, "3")}, signatures).size(), 0);
  EXPECT_EQ(recognise({failed(0, "1"), passed}, signatures).size(), 0);

  signatures[0]["cases"][passed.tested->id] = fingerprint_of(suite.cases[2], "2");
  EXPECT_EQ(recognise({failed(0, "1"), passed}, signatures).size(), 1)
      << "since that case was edited";
}

TEST(Signatures, EachHaveACaseThatIsStillAsItWas) {
  const Suite suite = load_suite(source_dir / "vectors/v1");
  ASSERT_GE(own_signatures().size(), 80);
  for (const Json& mistake : own_signatures()) {
    const auto is_signed = [&](const Case& tested) {
      const Json& signature = member(mistake["cases"], tested.id);
      return signature.is_string() &&
             signature.get<std::string>().starts_with(fingerprint_of(tested, "").substr(0, 8));
    };
    EXPECT_TRUE(std::any_of(suite.cases.begin(), suite.cases.end(), is_signed))
        << "run ci/mutants catalogue --sign " << mistake["id"];
  }
}

TEST_F(WrongPort, IsStoppedAfterAsManyFailuresAsWereAskedFor) {
  use_vectors({"math/div_trunc"});
  Ran ran = certify({"--max-failures", "2", "--", program("mutant-floor-division")});
  EXPECT_EQ(ran.status, Exit::failed);
  EXPECT_EQ(ran.report["failures"].size(), 2);
  EXPECT_GT(ran.report["left_out"], 0);
  EXPECT_THAT(ran.out, HasSubstr("stopped after 2 failures"));
  EXPECT_EQ(certify({"--max-failures", "1"}).report["certified"], true);
}

TEST(Mismatches, IncludeAFieldThatShouldHaveItsDefault) {
  const Answer expected{Json::parse(R"([{"record":{"body":6}}])")};
  const auto path_for = [&](const std::string& fields, const char* op = "character.move") {
    const Answer actual{Json::parse(R"([{"record":{"body":6,)" + fields + "}}]")};
    return first_mismatch(expected, actual, op).value_or(Mismatch{"none"}).path;
  };
  EXPECT_EQ(path_for(R"("wall":{"body":5,"normal":[9,0]})"), "[0].record.wall");
  EXPECT_EQ(path_for(R"("settings":{"snap_length":0})"), "[0].record.settings");
  EXPECT_EQ(path_for(R"("collider_b":1)"), "[0].record.collider_b");
  EXPECT_EQ(path_for(R"("wall":{"body":0,"normal":[0,0.0]},"note":7,"id":7)"), "none");
  EXPECT_EQ(path_for(R"("settings":{"snap_length":2000,"up":[0,-1048576]})"), "none");
  EXPECT_EQ(path_for(R"("collider":1)", "physics.ray_query"), "none");
}

TEST(Mismatches, SayWhenAListHasAnItemMissingOrOnlyAnotherOrder) {
  const Json both = Json::parse(R"([{"a":1},{"a":2}])");
  const auto actual_of = [&](const char* text) {
    return first_mismatch({both}, {Json::parse(text)}).value_or(Mismatch{}).actual;
  };
  EXPECT_EQ(actual_of(R"([{"a":2}])"), R"({"a":2}, in a list of 1)");
  EXPECT_THAT(actual_of(R"([{"a":2},{"a":1}])"), HasSubstr("another order"));
  EXPECT_THAT(actual_of(R"([{},{"a":2}])"), Not(HasSubstr("another order")));
  EXPECT_EQ(actual_of(R"([{"a":1.0,"extra":0},{"a":2}])"), "");
}

TEST_F(WrongPort, WhoseStateIsRightButWhoseHashIsNotIsToldSo) {
  use_vectors({"world/head-on"});
  EXPECT_EQ(certify({"--", program("faulty-port"), "wrong-hash"}).report["failures"][0]["clause"],
            "world.hash");
  EXPECT_EQ(
      certify({"--", program("faulty-port"), "wrong-event-hash"}).report["failures"][0]["clause"],
      "world.event-hash");
}

TEST_F(WrongPort, IsNotBlamedInDetailForAVectorThatTheReferenceFailsToo) {
  use_vectors({"world/head-on"});
  std::string text = read_text(path("vectors/world/head-on.json"));
  text.replace(text.find(R"("hash":")") + 8, 8, "00000000");
  write("vectors/world/head-on.json", text);
  Ran ran = certify({});
  EXPECT_EQ(ran.report["failures"][0]["tick"], 1);
  EXPECT_THAT(ran.out, HasSubstr("the vector was edited"));
}

TEST_F(WrongPort, GetsACommandThatRerunsJustThatCase) {
  use_vectors({"math/div_trunc"});
  const auto rerun = certify({"--", program("mutant-floor-division")})
                         .report["failures"][0]["rerun"]
                         .get<std::string>();
  EXPECT_NE(std::system((rerun + " > " + shell_quoted(path("out"))).c_str()), 0);
  EXPECT_THAT(read_text(path("out")), HasSubstr("0 of 1 case passed"));
}

TEST_F(WrongPort, IsDrawnOnAPageThatNeedsNothingElse) {
  use_vectors({"world/tower"});
  certify({"--html", path("page.html"), "--", program("mutant-unread-cache")});
  EXPECT_THAT(read_text(path("page.html")),
              AllOf(HasSubstr("<svg"), HasSubstr("<g class=\"expected\""),
                    HasSubstr("<g class=\"actual\""), HasSubstr("box1"), Not(HasSubstr("<script")),
                    Not(HasSubstr("src=")), Not(HasSubstr("href="))));
}

TEST_F(WrongPort, WithNoPipeIsNarrowedByASecondFile) {
  use_vectors({"world/tower", "math/isqrt"});
  const auto answer = [&](const std::string& requests, const std::string& answers) {
    const std::string command = shell_quoted(program("mutant-unread-cache")) + " < " +
                                shell_quoted(path(requests)) + " > " + shell_quoted(path(answers));
    ASSERT_EQ(std::system(command.c_str()), 0);
  };
  EXPECT_EQ(certify({"--write-requests", path("q1")}).status, Exit::passed);
  EXPECT_THAT(read_text(path("q1")), Not(HasSubstr("\"ok\"")));
  answer("q1", "a1");
  Ran first = certify({"--answers", path("a1"), "--write-requests", path("q2")});
  EXPECT_EQ(first.status, Exit::failed);
  EXPECT_EQ(first.report["layers"]["math"]["failed"], 0);
  answer("q2", "a2");
  Json from_files =
      certify({"--answers", path("a1"), "--answers", path("a2")}).report["failures"][0];
  Json live = certify({"--", program("mutant-unread-cache")}).report["failures"][0];
  EXPECT_EQ(first.report["failures"][0]["tick"], live["tick"]);
  for (const char* key : {"tick", "body", "field", "expected", "actual", "clause", "stage"}) {
    EXPECT_EQ(from_files[key], live.at(key));
  }
}

}  // namespace
}  // namespace actionnet::kit
