// The variations that `fuzz port` and the search make of the suite's cases.

#include "fuzzer/variation/answering.hpp"
#include "fuzzer/variation/operation_forms.hpp"
#include "fuzzer/variation/unfolding.hpp"
#include "fuzzer/variation/variator.hpp"
#include "fuzzer/variation/varied_families.hpp"
#include "tests/support/workbench.hpp"

namespace actionnet::kit {
namespace {

const Suite& suite_to_vary() {
  static const Suite suite = load_suite(source_dir / "vectors/v1");
  return suite;
}

std::string requests_of(const Script& script) {
  std::string text;
  for (const Step& step : script) text += step.op + dump(step.args);
  return text;
}

Script script_from(const char* json) {
  Script script;
  for (const Json& step : Json::parse(json)) script.push_back(step_from_json(step));
  return script;
}

TEST(Unfolding, IsUndoneByFoldingForEverySearchedCase) {
  size_t count = 0;
  for (const Case& tested : suite_to_vary().cases) {
    if (!was_searched_for(tested) || tested.steps.text_bytes() > 3000) continue;
    const Script script(tested.steps.begin(), tested.steps.end());
    const std::optional<Script> again = folded(unfolded(script, fixed_steps_of(script)).value());
    ASSERT_TRUE(again) << tested.id;
    count += requests_of(*again) == requests_of(script) ? 1 : 0;
    // Only a state that is wrong on purpose, or a snapshot of one, is mended on the way.
    if (tested.layer == "physics" || tested.layer == "math") {
      EXPECT_EQ(requests_of(*again), requests_of(script)) << tested.id;
    }
  }
  EXPECT_GT(count, 1500);
}

TEST(AShift, MovesEveryTickTogetherAndOftenPutsOneAtZero) {
  const Script script = script_from(R"([{"op":"rollback.inputs","args":["r",100,10,5]},
    {"op":"rollback.seal","args":["r",103]},{"op":"rollback.look_up","args":["r",1,[101,104]]}])");
  int at_zero = 0;
  for (uint64_t seed = 0; seed < 50; ++seed) {
    Rng rng(seed);
    Json tree = unfolded(script).value();
    ASSERT_TRUE(shift(tree, rng));
    const Script shifted = folded(tree).value();
    const auto now = shifted[0].args[1].get<uint32_t>();
    EXPECT_EQ(shifted[0].args[2], 10);
    EXPECT_EQ(shifted[1].args[1], now + 3);
    EXPECT_EQ(shifted[2].args[2], Json::array({now + 1, now + 4}));
    at_zero += now == 0 || now + 1 == 0 || now + 3 == 0 || now + 4 == 0 ? 1 : 0;
  }
  EXPECT_GT(at_zero, 4);
}

TEST(VariedFamilies, MakeCasesOfEachLayerThatNoVectorHas) {
  std::set<std::string> known;
  for (const Case& tested : suite_to_vary().cases) {
    if (tested.layer != "math") {
      known.insert(requests_of({tested.steps.begin(), tested.steps.end()}));
    }
  }
  std::map<std::string, int> fresh;
  int repeated = 0;
  for (const Family& family : varied_families(suite_to_vary())) {
    Draft draft{Rng(1), Recorder(family.layer)};
    draft.recorder.begin_group(family.name, {}, {family.clause});
    family.make(draft);
    for (const Script& script : draft.recorder.group().cases) {
      ++(known.contains(requests_of(script)) ? repeated : fresh[family.layer]);
    }
  }
  EXPECT_EQ(fresh.size(), suite_to_vary().layers.size() - 1);
  EXPECT_LE(repeated, 2) << "only by chance is a variation another vector";
}

TEST(AVariation, IsRefusedIfTheSpecificationDoesNotSettleIt) {
  const char* create = R"({"op":"world.create","args":["w",{},"0",[]]})";
  const auto can_follow = [&](const std::string& step, const char* layer) {
    return answered(script_from(("[" + std::string(create) + "," + step + "]").c_str()), layer)
        .has_value();
  };
  EXPECT_TRUE(can_follow(R"({"op":"world.step","args":["w",[{}]]})", "world"));
  EXPECT_FALSE(can_follow(R"({"op":"world.events","args":["w"]})", "world"));
  EXPECT_FALSE(can_follow(R"({"op":"world.restore","args":["w",0]})", "world"));
  EXPECT_FALSE(can_follow(R"({"op":"world.hash","args":["another"]})", "world"));
  const char* joining = R"({"op":"world.step","args":["w",[{"joins":[1]}]]})";
  EXPECT_FALSE(can_follow(joining, "world"));
  EXPECT_TRUE(can_follow(joining, "rollback"));
}

// A client of parlour that has been welcomed, and is then given its seat and these packets.
Script seated_and_given(std::initializer_list<const char*> packets) {
  Script script = script_from(R"([
    {"op":"rooms.client","args":["n",{"name":"parlour","schema":"737505d7"},{"identity":"7",
      "token":"00000000000000000000000000000000","spectator":false,"name":"","bytes":""},0]},
    {"op":"net.advance","args":["n",{"from":0,"every":10000,"count":30},[]],"packets":{}},
    {"op":"net.advance","args":["n",{"from":300000,"every":10000,"count":10},[
      {"peer":1,"origin":0,"bytes":"02010001000000dec0edfe0001"},
      {"peer":1,"origin":0,"bytes":"0500000000e80300000000000000"},
      {"peer":1,"origin":0,"bytes":"0501000100e80300000000000000"},
      {"peer":1,"origin":0,"bytes":"0502000200e80300000000000000"},
      {"peer":1,"origin":0,"bytes":"0503000300e80300000000000000"},
      {"peer":1,"origin":0,"bytes":"0504000400e80300000000000000"}]],"packets":{}},
    {"op":"net.advance","args":["n",{"from":400000,"every":10000,"count":1},[
      {"peer":1,"origin":0,"bytes":"0701"}]]}])");
  for (const char* bytes : packets) {
    script.back().args[2].push_back({{"peer", 1}, {"origin", 0}, {"bytes", bytes}});
  }
  return script;
}

constexpr const char* letter_of_no_length = "10000000000000";

TEST(AVariation, RequiresNoAcknowledgementOfAClientThatEnds) {
  const char* last_fragment = "09e803000000000100020000";
  EXPECT_TRUE(answered(seated_and_given({last_fragment}), "rooms"));
  EXPECT_TRUE(answered(seated_and_given({letter_of_no_length}), "rooms"));
  EXPECT_FALSE(answered(seated_and_given({last_fragment, letter_of_no_length}), "rooms"));
}

TEST(AVariation, AsksNothingOfAClientThatHasEnded) {
  const Step ask = script_from(R"([{"op":"rooms.ask","args":["n",[{"action":"close","body":10,
    "to_body":0,"slot":0,"to_slot":0,"item":0,"count":0}]]}])")[0];
  const auto can_ask = [&](Script script) {
    script.push_back(ask);
    return answered(script, "rooms").has_value();
  };
  EXPECT_TRUE(can_ask(seated_and_given({})));
  EXPECT_FALSE(can_ask(seated_and_given({letter_of_no_length})));
}

TEST(AVariation, OfAClientsHandshakeIsSettledOnlyUnderThePolicy) {
  const Script handshake = script_from(R"([
    {"op":"net.client","args":["n",{"name":"drill","schema":"1b009d33"},0]},
    {"op":"net.advance","args":["n",{"from":0,"every":1000,"count":1},[]]}])");
  EXPECT_FALSE(answered(handshake, "net"));
  const std::optional<Script> exact = answered(under_policy(handshake).value(), "tuning");
  ASSERT_TRUE(exact);
  EXPECT_EQ(exact->back().packet_rules["exactly"].size(), 2);
}

}  // namespace
}  // namespace actionnet::kit
