// The specification and the vectors, against each other and against the reference.

#include <regex>
#include <set>

#include "actionnet/world/encoding.hpp"
#include "runner/embedded.hpp"
#include "runner/judging/mismatch.hpp"
#include "runner/ports/port.hpp"
#include "runner/vectors/clauses.hpp"
#include "runner/vectors/suite.hpp"
#include "tests/support/workbench.hpp"

namespace actionnet::kit {
namespace {

using TheSuite = Workbench;

Suite own_suite() { return load_suite(source_dir / "vectors/v1"); }

std::set<std::string> clause_ids() {
  std::set<std::string> ids;
  for (const Clause& clause : all_clauses()) EXPECT_TRUE(ids.insert(clause.id).second) << clause.id;
  return ids;
}

TEST_F(TheSuite, CertifiesTheReferenceThroughItsAdapter) {
  const Ran ran = actionnet({"certify", "--", program("actionnet-adapter")});
  EXPECT_EQ(ran.status, Exit::passed);
  EXPECT_THAT(
      ran.out,
      AllOf(HasSubstr(
                "Certified for math, physics, world, rollback, wire, net, games, rooms, tuning"),
            HasSubstr("actionnet-reference"), HasSubstr("digest " + own_suite().digest)));
}

TEST_F(TheSuite, IsWhatItsSourcesGenerate) {
  const Ran ran = actionnet({"generate", "--builtin", source_dir / "vectors/scenarios", "--out",
                             source_dir / "vectors/v1", "--check"});
  EXPECT_EQ(ran.status, Exit::passed) << ran.out;
}

TEST_F(TheSuite, CitesEveryClauseAndNothingElse) {
  std::set<std::string> cited;
  for (const Case& one : own_suite().cases) {
    cited.insert(one.group->clauses.begin(), one.group->clauses.end());
  }
  EXPECT_THAT(cited, ::testing::ContainerEq(clause_ids()));
}

TEST_F(TheSuite, HasItsBreadthAndStaysSmall) {
  std::map<std::string, size_t> cases;
  for (const Case& one : own_suite().cases) ++cases[one.layer];
  EXPECT_GE(cases["math"], 10'000);
  EXPECT_GE(cases["physics"], 1000);
  EXPECT_GE(cases["rollback"], 20);
  EXPECT_GE(cases["wire"], 100);
  EXPECT_GE(cases["net"], 20);
  EXPECT_GE(cases["games"], 5);
  EXPECT_GE(cases["tuning"], 10);
  EXPECT_GE(cases["links"], 20);
  EXPECT_GE(cases["sealing"], 20);
  EXPECT_GE(cases["identities"], 20);
  for (const char* layer : {"shapes", "joints", "character"}) EXPECT_GE(cases[layer], 300);
  EXPECT_GE(files_under(source_dir / "vectors/scenarios", ".toml").size(), 60);
  uintmax_t bytes = 0;
  for (const auto& file : files_under(source_dir / "vectors", ".json")) {
    bytes += std::filesystem::file_size(file);
  }
  EXPECT_LT(bytes, 70'000'000);
}

TEST_F(TheSuite, RestoresManyScenariosWhileContactsCarryImpulses) {
  std::set<std::string> restored_under_load;
  Adapter reference;
  for (const Case& one : own_suite().cases) {
    const auto restores = [](const Step& step) { return step.op == "world.restore"; };
    if (std::none_of(one.steps.begin(), one.steps.end(), restores)) continue;
    for (const Step& step : one.steps) {
      reference.perform(step.op, step.args);
      if (!restores(step)) continue;
      const auto hex = reference.perform("world.encode", Json::array({"w"})).ok.get<std::string>();
      const Result<State> state = decode_state(from_hex(hex).value_or(Bytes{}));
      for (const CachedContact& contact : state->world.contacts) {
        if (contact.points[0].impulse > 0) restored_under_load.insert(one.id);
      }
    }
  }
  EXPECT_GE(restored_under_load.size(), 12);
}

TEST(TheSpecification, HasAWorkedExampleInEachLayerThatTheReferenceAgreesWith) {
  std::map<std::string_view, int> exchanges;
  for (const auto& [name, text] : embedded_files()) {
    Adapter reference;
    std::string reply;
    for (const std::string_view line : lines_of(text)) {
      if (line.starts_with("→")) reply = reference.reply_to(line.substr(line.find('{')));
      if (!line.starts_with("←")) continue;
      ++exchanges[name];
      EXPECT_FALSE(first_mismatch(parse_line(line).reply.answer, parse_line(reply).reply.answer))
          << line << "\n"
          << reply;
    }
  }
  for (const Clause& clause : all_clauses()) EXPECT_GT(exchanges[clause.file], 0) << clause.file;
}

TEST(TheSpecification, HasEveryClauseThatTheReferenceCites) {
  const std::set<std::string> ids = clause_ids();
  const std::regex citation(R"(\[([a-z0-9_]+\.[a-z0-9-]+)\])");
  size_t citations = 0;
  for (const char* extension : {".hpp", ".cpp"}) {
    for (const auto& file : files_under(source_dir / "reference", extension)) {
      const std::string text = read_text(file);
      for (std::sregex_iterator found(text.begin(), text.end(), citation);
           found != std::sregex_iterator(); ++found) {
        const std::string id = (*found)[1];
        if (layer_rank(id.substr(0, id.find('.'))) == known_layers().size()) continue;
        EXPECT_TRUE(ids.contains(id)) << file << " cites " << id;
        ++citations;
      }
    }
  }
  EXPECT_GT(citations, ids.size());
}

using ABuildWhoseNewWorldsGetRevision3 = Workbench;

TEST_F(ABuildWhoseNewWorldsGetRevision3, PassesEveryReleasedVector) {
  const Ran ran = actionnet({"certify", "--", program("mutant-newer-default")});
  EXPECT_EQ(ran.status, Exit::passed) << ran.out;
}

using ModuleOrder = Workbench;

TEST_F(ModuleOrder, RefusesAnIncludeOfALaterModule) {
  const std::string check = shell_quoted((source_dir / "ci/module-order").string()) + " " +
                            shell_quoted(path("tree")) + " > " + shell_quoted(path("out"));
  write("tree/reference/src/physics/a.cpp", "#include \"actionnet/math/b.hpp\"\n");
  EXPECT_EQ(std::system(check.c_str()), 0);
  write("tree/reference/src/math/b.cpp", "\n#include \"actionnet/physics/a.hpp\"\n");
  EXPECT_NE(std::system(check.c_str()), 0);
  EXPECT_THAT(read_text(path("out")), HasSubstr("b.cpp:2: math may not include physics"));
}

using TreeLayout = Workbench;

TEST_F(TreeLayout, RefusesACrowdedFolderAndAnInternalTypeInAPublicHeader) {
  const std::string check = shell_quoted((source_dir / "ci/layout").string()) + " " +
                            shell_quoted(path("tree")) + " > " + shell_quoted(path("out"));
  const std::string header = "tree/reference/include/actionnet/net/a.hpp";
  write(header, "#include \"actionnet/base/b.hpp\"\nclass Shown;\nclass Shown {};\n");
  for (int i = 0; i < 35; ++i) write("tree/many/" + std::to_string(i) + ".cpp", "");
  EXPECT_EQ(std::system(check.c_str()), 0) << read_text(path("out"));

  write("tree/many/last.hpp", "");
  write(header, "#include \"actionnet/internal/b.hpp\"\nclass Hidden;\n/// Internal.\n");
  EXPECT_NE(std::system(check.c_str()), 0);
  EXPECT_THAT(read_text(path("out")),
              AllOf(HasSubstr("many: 36 source files"), HasSubstr("a.hpp:1:"),
                    HasSubstr("a.hpp:2:"), HasSubstr("a.hpp:3:")));
}

TEST(TheAdapter, AnswersAnyBadRequestWithAnError) {
  for (
      const char* line :
      {"", "[", "7", R"({"id":1})", R"({"id":1,"op":"math.sin"})",
       R"({"op":"math.sin","args":{"a":1}})", R"({"op":"math.sin","args":["-1"]})",
       R"({"op":"math.isqrt","args":["9223372036854775808"]})",
       R"({"op":"math.ratio","args":["1","0"]})", R"({"op":"physics.body","args":[{"mass":1.5}]})",
       R"({"op":"physics.body","args":[{"colour":1}]})",
       R"({"op":"world.step","args":["nobody",[]]})",
       R"({"op":"rollback.advance","args":["nobody"]})",
       R"({"op":"rollback.inputs","args":["r",0,2000000000,1]})",
       R"({"op":"rollback.start","args":["w",{"name":"drill"},"0"]})",
       R"({"op":"world.load","args":["w","0g"]})", R"({"op":"physics.tick","args":[{"phase":-1}]})",
       R"({"op":"physics.manifold","args":[{"position":[1000000000,0]},{"position":[-1000000000,0]}]})"}) {
    EXPECT_THAT(Adapter().reply_to(line), HasSubstr("\"error\":")) << line;
  }
}

}  // namespace

}  // namespace actionnet::kit
