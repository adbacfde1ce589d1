// The reference's trace, against the specification and the vectors.

#include <map>
#include <regex>
#include <set>
#include <thread>

#include "runner/judging/mismatch.hpp"
#include "runner/reports/reports.hpp"
#include "runner/trace/tracing.hpp"
#include "runner/vectors/clauses.hpp"
#include "runner/vectors/suite.hpp"
#include "tests/support/workbench.hpp"

namespace actionnet::kit {
namespace {

struct TracedSuite {
  std::map<std::string_view, std::set<std::string_view>> names;  // By clause.
  std::vector<std::string> wrong_cases;
};

// Every request of the suite, with the trace on.
TracedSuite trace_the_suite() {
  TracedSuite traced;
  const auto note_names = [&](const TraceLine& line) {
    std::set<std::string_view>& names = traced.names[line.clause];
    for (const auto& [name, value] : line.values) names.insert(name);
  };
  Adapter adapter;
  for (const Case& one : load_suite(source_dir / "vectors/v1").cases) {
    for (const Step& step : one.steps) {
      Answer answer;
      with_trace(step.op, note_names, [&] { answer = adapter.perform(step.op, step.args); });
      if (first_mismatch(step.expected, answer)) traced.wrong_cases.push_back(one.id);
    }
  }
  return traced;
}

std::set<std::string> words_in(const std::string& text) {
  static const std::regex word(R"(\w+)");
  return {std::sregex_token_iterator(text.begin(), text.end(), word), {}};
}

// A name such as "a.now" or "tangent.mass" is a path, and may begin at either body of a pair.
bool is_named_in(const Clause& clause, std::string_view name) {
  const std::string& tick = find_clause("physics.tick")->text;
  const std::set<std::string> known = words_in(
      clause.text + (clause.id.starts_with("physics.") ? tick.substr(tick.find("| Belongs")) : ""));
  std::string path(name);
  if (path.starts_with("a.") || path.starts_with("b.")) path.erase(0, 2);
  return std::regex_match(path, std::regex(R"(\w+(\.\w+)*)")) &&
         std::ranges::includes(known, words_in(path));
}

bool has_a_formula(const Clause& clause) {
  return clause.text.starts_with("    ") || clause.text.find("\n\n    ") != std::string::npos;
}

// One test, because it takes some seconds to trace the suite.
TEST(Trace, ChangesNoAnswerAndHasEveryFormulaUnderTheNamesOfItsClause) {
  const TracedSuite traced = trace_the_suite();
  EXPECT_THAT(traced.wrong_cases, ::testing::IsEmpty());
  for (const auto& [id, names] : traced.names) {
    const Clause* clause = find_clause(id);
    ASSERT_NE(clause, nullptr) << id;
    for (const std::string_view name : names) {
      EXPECT_TRUE(is_named_in(*clause, name)) << id << " has no \"" << name << "\"";
    }
  }
  for (const Clause& clause : all_clauses()) {
    if (!clause.id.starts_with("physics.") || !has_a_formula(clause)) continue;
    EXPECT_TRUE(traced.names.contains(clause.id)) << clause.id;
  }
  for (const char* id :
       {"math.normalise", "math.sin", "math.atan2", "rollback.clock", "wire.coasting",
        "tuning.estimate", "tuning.margin", "tuning.steer", "rooms.playhead"}) {
    EXPECT_TRUE(traced.names.contains(id)) << id;
  }
}

TEST(Trace, TheCheckOfNamesRefusesOneThatTheClauseLacks) {
  const Clause& impact = *find_clause("physics.impact");
  EXPECT_TRUE(is_named_in(impact, "end_speed"));
  EXPECT_TRUE(is_named_in(impact, "a.travelled"));
  for (const char* name : {"at_end", "", "speed rebound", "a.held_at"}) {
    EXPECT_FALSE(is_named_in(impact, name)) << name;
  }
}

TEST(Trace, HasOnlyTheLinesOfItsOwnThreadAndEndsWithItsRequest) {
  std::vector<int64_t> slopes;
  const auto ask = [](const char* y) { Adapter().perform("math.atan2", Json::array({y, "4"})); };
  const TraceReader read = [&](const TraceLine& line) {
    slopes.push_back(line.values[0].second.numbers[0]);
  };
  with_trace("math.atan2", read, [&] {
    std::thread(ask, "1").join();
    ask("2");
  });
  ask("3");
  EXPECT_THAT(slopes, ::testing::ElementsAre(1 << 29));
}

TEST(ClauseHtml, ShowsTablesAsTablesAndEscapesEverything) {
  EXPECT_EQ(
      clause_html(
          "If a < b:\n\n| A | <i> |\n|---|--:|\n| `\\|x\\| < 1` | |\n\n    |v| = 1\n| no table"),
      "<div class=\"clause\"><pre>If a &#60; b:</pre><div class=\"wide\"><table>"
      "<tr><th>A</th><th>&#60;i&#62;</th></tr>"
      "<tr><td><code>|x| &#60; 1</code></td><td></td></tr></table></div>"
      "<pre>    |v| = 1\n| no table</pre></div>");
}

TEST(ClauseHtml, LeavesNoTableOfTheSpecificationAsText) {
  for (const Clause& clause : all_clauses()) {
    EXPECT_THAT(clause_html(clause.text), Not(HasSubstr("|--"))) << clause.id;
  }
}

}  // namespace
}  // namespace actionnet::kit
