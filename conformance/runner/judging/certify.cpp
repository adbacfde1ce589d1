#include "runner/judging/certify.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "io/text.hpp"
#include "runner/diagnosis/diagnosis.hpp"
#include "runner/diagnosis/localisation.hpp"
#include "runner/diagnosis/recognition.hpp"
#include "runner/diagnosis/reproduction.hpp"
#include "runner/judging/mismatch.hpp"
#include "runner/judging/packet_rules.hpp"
#include "runner/vectors/clauses.hpp"

namespace actionnet::kit {
namespace {

bool claims(const PortIdentity& identity, const std::string& layer) {
  return std::count(identity.layers.begin(), identity.layers.end(), layer) > 0;
}

Verdict verdict_for(Delivery delivery) {
  switch (delivery) {
    case Delivery::crashed:
      return Verdict::crashed;
    case Delivery::timed_out:
      return Verdict::timed_out;
    default:
      return Verdict::failed;
  }
}

// Counts the restarts that a port has cost. A port that dies on one kind of request should still be
// judged on the others, and one that dies on all of them should not take all day.
class RestartBudget {
 public:
  void note(const Case& tested, const Reply& last) {
    const bool died = last.delivery != Delivery::answered && last.delivery != Delivery::missing;
    const int cost = last.waited ? 2 : 1;
    in_a_row_ = died ? in_a_row_ + cost : 0;
    in_all_ += died ? cost : 0;
    if (died) ++deaths_[tested.group.get()];
  }
  bool is_spent() const { return in_a_row_ >= 6 || in_all_ >= 40; }
  bool is_spent_on(const Case& tested) { return deaths_[tested.group.get()] >= 2; }

 private:
  int in_a_row_ = 0;
  int in_all_ = 0;
  std::map<const Group*, int> deaths_;
};

Finding about(const Case& tested, size_t index, const Step& step) {
  const std::string place =
      tested.steps.size() == 1 ? "" : fmt::format("step {} of the case: ", index + 1);
  return {.clause = printable(tested.group->clauses.front()),
          .request = printable(place + step.op + " " + dump(step.args), 20'000),
          .given = packets_given_by(step)};
}

Finding explain_mismatch(const Case& tested, size_t index, const Answer& answer,
                         const Mismatch& mismatch, Port& port, const Suite& suite,
                         const Oracle& oracle) {
  const Step step = tested.steps[index];
  const int64_t first_id = suite.end_request + tested.first_request * narrowing_requests_per_step;
  Finding finding = about(tested, index, step);
  finding.body = mismatch.body;
  finding.field = printable(mismatch.path);
  finding.expected = mismatch.expected;
  finding.actual = mismatch.actual;
  finding.symptom = symptom_of(index, &mismatch);
  finding.fingerprint =
      fingerprint_of(tested, fmt::format("{} {} {}", index, mismatch.path, mismatch.actual));
  if (can_narrow(step, mismatch)) {
    finding.request = fmt::format("{}, step {} of the case", printable(step.op), index + 1);
    narrow_down(tested, index, mismatch, {port, oracle, first_id}, finding);
  } else {
    narrow_to_stage(step, mismatch, {port, oracle, first_id}, finding);
  }
  if (!finding.differing_stage && is_stage_operation(step.op)) {
    finding.differing_stage = differing_stage(step.op, step.expected, answer, mismatch);
  }
  finding.reproduction = reproduce_mismatch(tested, index, mismatch, finding.differing_stage,
                                            {port, oracle, first_id});
  return finding;
}

std::string what_is_lacking(const Step& step) {
  const std::string game = game_named_by(step);
  return printable(game.empty() ? step.op : step.op + ", or the game \"" + game + "\"");
}

Outcome run_case(const Case& tested, Port& port, const Suite& suite, const Oracle& oracle,
                 RestartBudget& restart_budget) {
  Outcome outcome{&tested};
  Reply reply;
  PacketJudge judge;
  for (size_t i = 0; i < tested.steps.size() && outcome.verdict == Verdict::passed; ++i) {
    const Step step = tested.steps[i];
    const int64_t id = tested.first_request + static_cast<int64_t>(i);
    reply = port.ask(id, request_line(id, step.op, step.args));
    if (reply.delivery == Delivery::missing) {
      outcome = {&tested, Verdict::not_run, false, {.note = reply.trouble}};
    } else if (reply.delivery != Delivery::answered) {
      outcome = {&tested, verdict_for(reply.delivery), false, about(tested, i, step)};
      outcome.finding.symptom = symptom_of(i, nullptr);
      outcome.finding.note = reply.trouble;
      outcome.finding.standard_error = reply.standard_error;
      // Each further request could cost a restart or the whole timeout.
      outcome.finding.reproduction = Reproduction{{i}};
      if (reply.delivery == Delivery::crashed) {
        outcome.finding.fingerprint = fingerprint_of(tested, std::to_string(i));
      }
    } else if (reply.answer.error == "unsupported") {
      outcome = {&tested, Verdict::unsupported, false, {.note = what_is_lacking(step)}};
    } else if (const std::optional<Mismatch> mismatch =
                   first_mismatch(step.expected, reply.answer, step.op)) {
      outcome = {&tested, Verdict::failed, false,
                 explain_mismatch(tested, i, reply.answer, *mismatch, port, suite, oracle)};
    } else if (const std::optional<Mismatch> violation = judge.check(step, reply.answer)) {
      outcome = {&tested, Verdict::failed, false,
                 explain_mismatch(tested, i, reply.answer, *violation, port, suite, oracle)};
    }
  }
  restart_budget.note(tested, reply);
  return outcome;
}

}  // namespace

PortIdentity greet(Port& port) {
  const Reply reply = port.ask(hello_id, hello_request());
  const Json& hello = reply.answer.ok;
  PortIdentity identity;
  std::string trouble = reply.trouble;
  if (!reply.answer.error.empty()) {
    trouble = fmt::format("it refused version {} of the specification: {}", spec_version,
                          printable(reply.answer.error));
  } else if (trouble.empty() && !(from_json(member(hello, "name"), identity.name) &&
                                  from_json(member(hello, "layers"), identity.layers))) {
    trouble =
        R"(its answer must be like {"name":"my-port","version":"0.3","layers":["math"]}, but is )" +
        printable(dump(hello));
  }
  if (!trouble.empty()) {
    throw PortError("the port did not answer hello: " + trouble +
                    (reply.standard_error.empty()
                         ? ""
                         : "\nIts standard error ends:\n" + reply.standard_error));
  }
  const auto one_line = [](const std::string& text, const char* otherwise) {
    return text.empty() ? otherwise : printable(text, 120);
  };
  from_json(member(hello, "version"), identity.version);
  from_json(member(hello, "platform"), identity.platform);
  std::vector<GameId> games;
  for (const Json& game : member(hello, "games")) {
    GameId id;
    from_json(member(game, "name"), id.name);
    from_json(member(game, "schema"), id.schema);
    games.push_back({one_line(id.name, "unnamed"), one_line(id.schema, "not stated")});
  }
  return {one_line(identity.name, "unnamed"), one_line(identity.version, "not stated"),
          one_line(identity.platform, "not stated"), identity.layers, games};
}

void check_claimed_layers(const PortIdentity& identity) {
  std::vector<std::string_view> known;
  known.reserve(known_layers().size());
  for (const Layer& layer : known_layers()) known.push_back(layer.name);
  for (const std::string& layer : identity.layers) {
    if (layer_rank(layer) < known.size()) continue;
    const std::string_view closest = closest_to(layer, known);
    throw PortError(fmt::format(
        "the port's hello lists the layer \"{}\", which this kit does not have; {}",
        printable(layer, 60),
        closest.empty() ? fmt::format("it has {}. Correct the hello, or choose with --layer",
                                      fmt::join(known, ", "))
                        : fmt::format("did you mean \"{}\"?", closest)));
  }
}

std::vector<std::string> default_layers(const Suite& suite, const PortIdentity& identity) {
  std::vector<std::string> layers = suite.layers;
  std::erase_if(layers, [&](const std::string& layer) {
    return !known_layers()[layer_rank(layer)].core && !claims(identity, layer);
  });
  return layers;
}

Report certify(const Suite& suite, Port& port, const PortIdentity& identity, const Trial& trial) {
  Report report{identity, suite.digest, trial.selection.layers};
  const std::vector<const Case*> cases = select_cases(suite, trial.selection);
  report.left_out = select_cases(suite, {trial.selection.layers}).size() - cases.size();
  report.suite_layers = suite.layers;
  RestartBudget restart_budget;
  size_t failures = 0;
  for (const Case* tested : cases) {
    if (failures == trial.max_failures) {
      report.ended_early = fmt::format("The run stopped after {}.", count_of(failures, "failure"));
      report.left_out += cases.size() - report.outcomes.size();
      if (trial.progress) trial.progress(report.outcomes.back(), cases.size(), cases.size());
      break;
    }
    Outcome outcome{tested, Verdict::not_run};
    if (!claims(identity, tested->layer)) {
      outcome = {tested,
                 Verdict::unsupported,
                 false,
                 {.note = "the port's hello does not list this layer"}};
    } else if (restart_budget.is_spent()) {
      report.ended_early =
          "The run ended early, because the port had to be restarted again and again.";
      outcome.finding.note = "the run had ended";
    } else if (restart_budget.is_spent_on(*tested)) {
      outcome.finding.note = "earlier cases of this group had already cost restarts";
    } else {
      outcome = run_case(*tested, port, suite, trial.oracle, restart_budget);
    }
    outcome.known_failure = trial.known_failures.contains(tested->id);
    failures += is_as_expected(outcome) || outcome.verdict == Verdict::unsupported ? 0 : 1;
    report.outcomes.push_back(std::move(outcome));
    if (trial.progress) {
      trial.progress(report.outcomes.back(), report.outcomes.size(), cases.size());
    }
  }
  if (std::ranges::any_of(report.outcomes,
                          [](const Outcome& one) { return one.finding.symptom.has_value(); })) {
    report.suspect = locate_fault(report.outcomes, fault_signatures());
  }
  report.recognised = recognise(report.outcomes, own_signatures());
  return report;
}

}  // namespace actionnet::kit
