// Which clause a report names first.

#include "runner/diagnosis/localisation.hpp"
#include "tests/support/workbench.hpp"

namespace actionnet::kit {
namespace {

// Four cases, of which the port fails the second and the third.
class Localisation : public Workbench {
 protected:
  void SetUp() override {
    use_vectors({"physics/wide"});
    suite_ = load_suite(path("vectors"));
    for (size_t i = 0; i < 4; ++i) {
      signatures_.cases.push_back(key_of_case(suite_.cases[i]));
      outcomes_.push_back({&suite_.cases[i]});
    }
    for (const size_t i : {1, 2}) {
      outcomes_[i].verdict = Verdict::failed;
      outcomes_[i].finding = {.clause = "physics.finish", .symptom = wrong};
    }
  }

  void add_fault(const char* clause, std::initializer_list<uint32_t> places, Symptom symptom) {
    Signature& fault = signatures_.faults.emplace_back(Signature{clause, clause, 4});
    for (const uint32_t place : places) fault.failures.emplace_back(place, symptom);
  }
  std::optional<Suspect> suspect() {
    return locate_fault(outcomes_, parse_signatures(format_signatures(signatures_)));
  }

  static constexpr Symptom wrong{7, 1234};
  Suite suite_;
  Signatures signatures_;
  std::vector<Outcome> outcomes_;
};

TEST_F(Localisation, NamesTheFaultThatFailsTheSameCases) {
  add_fault("physics.flight", {0, 1, 2, 3}, wrong);
  add_fault("physics.carry", {1, 2}, wrong);
  add_fault("physics.guard", {1}, wrong);
  const Suspect found = suspect().value();
  EXPECT_EQ(found.clause, "physics.carry");
  EXPECT_EQ(found.missed, "physics.carry");
  EXPECT_EQ(outcomes_[1].finding.clause, "physics.carry");
}

TEST_F(Localisation, PrefersTheSameWrongAnswersAndQuotesAMisreadingOnlyForThose) {
  add_fault("physics.flight", {1, 2}, {9, 1});
  add_fault("physics.carry", {1, 2}, {wrong.place, 1});
  const Suspect found = suspect().value();
  EXPECT_EQ(found.clause, "physics.carry");
  EXPECT_EQ(found.missed, "");
}

TEST_F(Localisation, LeavesTheClausesAloneIfNoFaultIsLikeThePort) {
  add_fault("physics.flight", {0, 3}, wrong);
  EXPECT_FALSE(suspect());
  EXPECT_EQ(outcomes_[1].finding.clause, "physics.finish");
}

TEST_F(Localisation, NeedsTheSameAnswerIfTheRunLeftOutAFaultsCases) {
  outcomes_.pop_back();
  add_fault("physics.flight", {1, 2, 3}, {wrong.place, 1});
  EXPECT_FALSE(suspect());
}

TEST_F(Localisation, NamesTheClauseOfAWrongPortAndNotTheOnesThatItSpoils) {
  const Ran ran = actionnet(
      {"certify", "--layer", "physics", "--json", "-", "--", program("mutant-unread-cache")});
  const Json report = Json::parse(ran.out);
  EXPECT_EQ(report["suspect"]["clause"], "physics.cache");
  EXPECT_EQ(report["causes"][0]["clause"], "physics.cache");
}

TEST(FaultSignatures, AreMostlyOfCasesThatTheSuiteStillHas) {
  std::set<uint32_t> keys;
  for (const Case& tested : load_suite(source_dir / "vectors/v1").cases) {
    keys.insert(key_of_case(tested));
  }
  const auto signed_cases = std::ranges::count_if(fault_signatures().cases,
                                                  [&](uint32_t key) { return keys.contains(key); });
  EXPECT_GT(signed_cases, std::ssize(keys) * 95 / 100) << "run `ci/obligations sign`";
}

}  // namespace
}  // namespace actionnet::kit
