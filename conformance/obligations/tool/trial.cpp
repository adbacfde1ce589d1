#include "obligations/tool/trial.hpp"

#include <algorithm>
#include <ctime>

#include "adapter/layers/shapes/shapes_operations.hpp"
#include "fuzzer/variation/answering.hpp"
#include "fuzzer/variation/operation_forms.hpp"
#include "obligations/tool/isolation.hpp"
#include "runner/judging/packet_rules.hpp"

namespace actionnet::kit {
namespace {

using probe::probes;

// A variation that costs more than this is of no use as a vector.
constexpr uint64_t most_work_of_a_variation = 20'000'000;

// Making an adapter takes longer than most requests, so those that keep nothing share one. It is
// first used with no fault, and so is not made in an isolated run.
Adapter& adapter_for(const Script& script, std::optional<Adapter>& own) {
  static Adapter shared;
  const std::string& op = script.front().op;
  const bool keeps_nothing =
      op.starts_with("math.") || op.starts_with("physics.") || op.starts_with("wire.") ||
      (op.starts_with("shapes.") && !released_operation(op).starts_with("world.") &&
       op != "shapes.start" && op != "shapes.server" && op != "shapes.client") ||
      op == "joints.rows" || op == "character.move";
  return keeps_nothing ? shared : own.emplace();
}

}  // namespace

void Watchlist::add(const Fault& fault) {
  probe::Selection& selection = fault.layer() == "math" ? in_math : elsewhere;
  probe::select(selection, fault.probe);
  probe::select(selection, fault.then_probe);
  in_math.resize(selection.size());
  elsewhere.resize(selection.size());
}

Watchlist watchlist_of(const Faults& faults) {
  Watchlist watched;
  for (const Fault& fault : faults) watched.add(fault);
  return watched;
}

FaultTrial FaultTrial::of_case(Script script, const Watchlist& watched) {
  const std::clock_t start = std::clock();
  FaultTrial trial;
  std::optional<Adapter> own;
  Adapter& adapter = adapter_for(script, own);
  probe::clear_readings();
  for (const Step& step : script) {
    probe::record(step.op.starts_with("math.") ? watched.in_math : watched.elsewhere);
    trial.answers_.push_back(adapter.perform(step.op, step.args));
    probe::stop();
  }
  for (const probe::Number number : probes.reached) {
    if (probes.readings[number].count > 0) trial.arisen_.push_back(number);
  }
  trial.work_ = static_cast<uint64_t>(std::clock() - start + 1) * (100'000'000 / CLOCKS_PER_SEC);
  trial.script_ = std::move(script);
  return trial;
}

std::optional<FaultTrial> FaultTrial::of_requests(Script requests, const std::string& layer,
                                                  const Watchlist& watched) {
  if (!may_be_asked(requests, layer)) return std::nullopt;
  FaultTrial trial = of_case(std::move(requests), watched);
  if (trial.work_ > most_work_of_a_variation || !are_meaningful(trial.script_, trial.answers_)) {
    return std::nullopt;
  }
  trial.layer_ = layer;
  trial.state_ = Answers::to_be_added;
  return trial;
}

const Script* FaultTrial::answered_case() {
  if (state_ == Answers::to_be_added) {
    std::optional<Script> whole = with_answers(script_, answers_, layer_);
    state_ = whole ? Answers::added : Answers::unsettled;
    if (whole) script_ = std::move(*whole);
  }
  return state_ == Answers::added ? &script_ : nullptr;
}

bool FaultTrial::is_passed() const {
  return std::ranges::equal(script_, answers_, [](const Step& step, const Answer& answer) {
    return !first_mismatch(step.expected, answer, step.op);
  });
}

// Judging takes much longer than comparing, and most faults change nothing at all.
bool FaultTrial::shows(const Fault& fault) {
  return state_ != Answers::unsettled && differs(fault, false) && answered_case() != nullptr &&
         differs(fault, true);
}

bool FaultTrial::allows(const Faults& choices) {
  return std::ranges::none_of(choices, [this](const Fault& choice) {
    return std::ranges::count(arisen_, choice.probe) > 0 && choice.is_open_in(script_.front().op) &&
           shows(choice);
  });
}

bool FaultTrial::fails_at(size_t index, const Fault& fault, const Answer& answer) const {
  if (fault.then_probe != probe::no_probe && !probes.has_seen_watched) return false;
  if (fault.shows_state && !answers_[index].error.empty()) return false;
  return answer.error != answers_[index].error || answer.ok != answers_[index].ok;
}

bool FaultTrial::differs(const Fault& fault, bool is_judged) {
  bool has_failed = false;
  probes.has_seen_watched = false;
  const auto run = [&] {
    std::optional<Adapter> own;
    Adapter& adapter = adapter_for(script_, own);
    PacketJudge judge;
    for (size_t i = 0; i < script_.size() && !has_failed; ++i) {
      const Step& step = script_[i];
      symptom_ = symptom_of(i, nullptr);
      probe::switch_on(fault.probe, fault.then_probe);
      const Answer answer = adapter.perform(step.op, step.args);
      probe::stop();
      has_failed = fails_at(i, fault, answer);
      if (!is_judged) continue;
      std::optional<Mismatch> mismatch = first_mismatch(step.expected, answer, step.op);
      if (!mismatch) mismatch = judge.check(step, answer);
      // A rule can be broken by what an earlier step left out.
      has_failed =
          mismatch && (has_failed || (fault.then_probe == probe::no_probe && !fault.shows_state));
      if (mismatch) symptom_ = symptom_of(i, &*mismatch);
    }
  };
  // Fifty times as long as with no fault is taken to be for ever.
  const bool has_survived = run_isolated(run, std::chrono::microseconds(50'000 + work_ / 2));
  probe::stop();
  // A port that left out a check would crash too, but that shows neither an order nor a state.
  return has_failed || (!has_survived && fault.then_probe == probe::no_probe && !fault.shows_state);
}

}  // namespace actionnet::kit
