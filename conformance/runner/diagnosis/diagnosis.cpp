#include "runner/diagnosis/diagnosis.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "actionnet/internal/world/section_table.hpp"
#include "actionnet/world/encoding.hpp"
#include "adapter/layers.hpp"
#include "adapter/layers/physics/physics_operations.hpp"
#include "adapter/layers/shapes/shapes_operations.hpp"
#include "io/text.hpp"
#include "runner/diagnosis/body_names.hpp"
#include "runner/diagnosis/field_clauses.hpp"
#include "runner/diagnosis/reproduction.hpp"
#include "runner/diagnosis/stages.hpp"

namespace actionnet::kit {
namespace {

constexpr size_t most_differences = 200;

// Puts each request to the oracle and to the port.
class SideBySide {
 public:
  explicit SideBySide(const DiagnosisContext& context)
      : reference_(context.oracle), port_(context.port), next_id_(context.first_id) {}

  struct Answers {
    Answer expected;
    Answer actual;
  };

  Answers ask(std::string_view op, const Json& args) {
    Answers answers{reference_.perform(op, args), {{}, "unsupported"}};
    const int64_t id = next_id_++;
    // A port that died has lost its worlds, but a file's requests must all be listed.
    if (trouble_.empty() || awaits_answers_) {
      const Reply reply = port_.ask(id, request_line(id, op, args));
      awaits_answers_ = awaits_answers_ || reply.delivery == Delivery::missing;
      if (reply.delivery == Delivery::answered) answers.actual = reply.answer;
      if (reply.delivery != Delivery::answered) trouble_ = reply.trouble;
    }
    return answers;
  }

  Answer ask_reference(std::string_view op, const Json& args) {
    return reference_.perform(op, args);
  }
  const std::string& trouble() const { return trouble_; }
  bool awaits_answers() const { return awaits_answers_; }

 private:
  Oracle reference_;
  Port& port_;
  int64_t next_id_;
  std::string trouble_;
  bool awaits_answers_ = false;
};

Bytes bytes_in(const Answer& answer) {
  Hex hex;
  from_json(answer.ok, hex);
  return hex.bytes;
}

bool is_one_of(const Step& step, std::initializer_list<std::string_view> ops) {
  return std::find(ops.begin(), ops.end(), released_operation(step.op)) != ops.end();
}

// The operation that encodes the state whose hash is wrong.
std::string_view encoder_for(const Step& step, const Mismatch& mismatch) {
  if (!step.expected.ok.contains("ghost")) return "world.encode";
  return mismatch.path == "ghost" ? "rollback.ghost" : "rollback.predicted";
}

bool restores(const Step& step) {
  return is_one_of(step, {"world.restore", "world.load", "shapes.load", "rollback.restore"});
}

struct StageAnswers {
  std::string op;
  std::string clause;
  SideBySide::Answers answers;
};

// Runs a tick to the end of each stage, up to the operation `end`.
std::vector<StageAnswers> ask_stages(const PlainWorld& world, std::string_view end,
                                     SideBySide& both) {
  std::vector<StageAnswers> stages;
  const Json args = Json::array({to_json(world)});
  for (const auto& [op, clause] : stages_of(world)) {
    if (op == end) break;
    stages.push_back({op, clause, both.ask(op, args)});
  }
  return stages;
}

// What the rerun gathered. Each pair of answers is to the same request.
struct Evidence {
  Schema schema;
  BodyNames names;
  std::optional<State>
      before;  // The reference's state before the bad tick, if a tick is what failed.
  bool reference_agrees = false;
  bool port_repeats = false;
  SideBySide::Answers encoded;
  SideBySide::Answers events;
  SideBySide::Answers effects;
  std::vector<StageAnswers> stages;
};

// Sends the step, or as much of it as ends with the bad tick.
void repeat_step(const Step& step, const Mismatch& mismatch, SideBySide& both, Evidence& evidence) {
  Json args = step.args;
  Answer wanted = step.expected;
  if (runs_frames(step)) {
    const auto frames = step.args[1].begin();
    const auto bad = static_cast<ptrdiff_t>(mismatch.element.value_or(0));
    both.ask(step.op, {args[0], Json(frames, frames + bad)});
    const Result<State> before = decode_state(
        bytes_in(both.ask_reference("world.encode", Json::array({args[0]}))), known_features());
    if (before) evidence.before = *before;
    args[1] = Json::array({frames[bad]});
    wanted.ok = Json::array({step.expected.ok.begin()[bad]});
  }
  const auto [expected, actual] = both.ask(step.op, args);
  evidence.reference_agrees = !first_mismatch(wanted, expected, step.op);
  evidence.port_repeats = first_mismatch(wanted, actual, step.op).has_value();
}

Evidence gather(const Case& tested, size_t step_index, const Mismatch& mismatch,
                const Schema& schema, SideBySide& both) {
  Evidence evidence{schema, tested.group->names};
  for (size_t i = 0; i < step_index; ++i) {
    const Step earlier = tested.steps[i];
    both.ask(earlier.op, earlier.args);
  }
  const Step step = tested.steps[step_index];
  repeat_step(step, mismatch, both, evidence);
  evidence.encoded = both.ask(encoder_for(step, mismatch), Json::array({step.args[0]}));
  if (!evidence.before) return evidence;
  evidence.events = both.ask("world.events", Json::array({step.args[0]}));
  if (!schema.name.empty()) {
    evidence.effects = both.ask("rollback.effects", Json::array({step.args[0]}));
  }
  evidence.stages = ask_stages(plain(evidence.before->world), "", both);
  return evidence;
}

void blame_field(std::shared_ptr<const BothStates> states, Finding& finding) {
  const Difference& first = states->differences.front();
  finding.body = first.body;
  finding.field = first.part == StatePart::body ? first.field : location_of(first);
  finding.expected = first.left;
  finding.actual = first.right;
  finding.states = std::move(states);
}

void blame_bytes(const Bytes& expected, const Bytes& actual, Finding& finding) {
  const auto offset = static_cast<size_t>(
      std::mismatch(expected.begin(), expected.end(), actual.begin(), actual.end()).first -
      expected.begin());
  const auto excerpt = [offset](std::span<const uint8_t> bytes) {
    return offset < bytes.size()
               ? to_hex(bytes.subspan(offset, std::min<size_t>(bytes.size() - offset, 16)))
               : "the end";
  };
  finding.clause = "world.encoding";
  finding.field = fmt::format("byte {} of the encoded state", offset);
  finding.expected = excerpt(expected);
  finding.actual = excerpt(actual);
}

// The states are equal, so what differs is the events, the effects or a hash.
void blame_events_or_hash(const Evidence& evidence, const Mismatch& mismatch, Finding& finding) {
  if (mismatch.path.ends_with(".effects")) {
    const auto differing = first_mismatch(evidence.effects.expected, evidence.effects.actual);
    if (!differing) {
      finding.clause = "rollback.effect";
      finding.note = "the effects are right, and their hash is not";
      return;
    }
    finding.field = "effects" + differing->path;
    finding.expected = differing->expected;
    finding.actual = differing->actual;
  } else if (mismatch.path.ends_with(".solver_events")) {
    finding.note = "the state is right, and the solvers' events or their hash are not";
  } else if (!mismatch.path.ends_with(".events")) {
    finding.clause = "world.hash";
    finding.note = "the state is right, field for field, and its hash is not";
  } else if (const auto differing =
                 first_mismatch(evidence.events.expected, evidence.events.actual)) {
    // In a game, a rule may have changed a speed that only the event still shows.
    if (evidence.schema.name.empty()) finding.clause = "physics.contact-events";
    if (differing->only_order) finding.clause = "physics.event-order";
    finding.body = differing->body;
    finding.field = "events" + differing->path;
    finding.expected = differing->expected;
    finding.actual = differing->actual;
  } else {
    finding.clause = "world.event-hash";
    finding.note = "the events are right, and their hash is not";
  }
}

// Each stage is given the same right world, so the first that differs is at fault.
bool blame_first_stage(const std::vector<StageAnswers>& stages, Finding& finding) {
  for (const auto& [op, clause, answers] : stages) {
    if (answers.actual.error == "unsupported") break;
    const std::optional<Mismatch> differing = first_mismatch(answers.expected, answers.actual, op);
    if (!differing) continue;
    const std::string body =
        differing->body == BodyId::none ? "" : fmt::format(" (body {})", raw(differing->body));
    finding.clause = clause_for(op, *differing, clause);
    finding.differing_stage = differing_stage(op, answers.expected, answers.actual, *differing);
    finding.stage = fmt::format("{} is the first to differ: {}{} should be {}, and is {}", op,
                                differing->path, body, differing->expected, differing->actual);
    return true;
  }
  return false;
}

void blame_stage(const Evidence& evidence, bool was_restored, Finding& finding) {
  if (blame_first_stage(evidence.stages, finding) || evidence.stages.empty() ||
      finding.states == nullptr || evidence.stages.back().answers.actual.error == "unsupported") {
    return;
  }
  const bool has_game = !evidence.schema.name.empty();
  if (!has_game) finding.clause = was_restored ? "world.restore" : "world.tick";
  finding.stage = fmt::format(
      "every stage is right on a fresh copy of the state; look at {}the tick's commands, and for "
      "anything that is kept outside the state",
      has_game ? "the game's rules, at " : "");
}

void blame(const Evidence& evidence, const Mismatch& mismatch, const State& expected,
           Finding& finding) {
  const Bytes expected_bytes = bytes_in(evidence.encoded.expected);
  const Bytes actual_bytes = bytes_in(evidence.encoded.actual);
  const Result<State> actual = decode_state_unchecked(actual_bytes, known_features());
  if (!actual) {
    blame_bytes(expected_bytes, actual_bytes, finding);
    finding.note = "the port's state does not decode: " + actual.error().message;
  } else if (std::vector<Difference> found =
                 differences(expected, *actual, most_differences, evidence.schema);
             !found.empty()) {
    blame_field(
        std::make_shared<BothStates>(BothStates{
            expected, *actual, std::move(found),
            with_blueprint_names(with_blueprint_names(evidence.names, expected, evidence.schema),
                                 *actual, evidence.schema)}),
        finding);
  } else if (*actual != expected) {
    blame_bytes(expected_bytes, actual_bytes, finding);
  } else {
    blame_events_or_hash(evidence, mismatch, finding);
  }
}

// From a path such as "[7].events".
std::string part_of_a_tick(const std::string& path) {
  const std::string part = path.substr(std::min(path.find('.'), path.size() - 1) + 1);
  if (part == "events" || part == "effects") return "the " + part + "' hash";
  if (part == "solver_events") return "the hash of the solvers' events";
  return part.starts_with("commands") ? printable(part) : "the state's hash";
}

// With no oracle for the game, the port's own state still tells the tick.
void note_unknown_game(const std::string& game, const Evidence& evidence, Finding& finding) {
  if (const Result<State> actual =
          decode_state_unchecked(bytes_in(evidence.encoded.actual), known_features())) {
    finding.tick = raw(actual->tick);
  }
  finding.note = fmt::format(
      "to find the body and field, use a command that knows the game \"{}\", or add --oracle "
      "COMMAND "
      "with an adapter that passes this case",
      printable(game));
}

}  // namespace

std::string game_named_by(const Step& step) {
  GameId game;
  for (const Json& arg : step.args) {
    if (arg.is_object() && arg.contains("schema")) from_json(arg, game);
  }
  return game.name;
}

void narrow_to_stage(const Step& step, const Mismatch& mismatch, const DiagnosisContext& context,
                     Finding& finding) {
  finding.clause = clause_for(step.op, mismatch, finding.clause);
  PlainWorld world;
  if (step.args.size() != 1 || !from_json(step.args[0], world)) return;
  const std::vector<Stage> stages = stages_of(world);
  if (std::none_of(stages.begin(), stages.end(),
                   [&](const Stage& one) { return one.op == step.op; })) {
    return;
  }
  SideBySide both(context);
  blame_first_stage(ask_stages(world, step.op, both), finding);
}

bool can_narrow(const Step& step, const Mismatch& mismatch) {
  if (step.args.empty() || mismatch.actual.starts_with("error ")) return false;
  if (step.expected.ok.contains("ghost")) {
    return mismatch.path == "ghost" || mismatch.path == "hash";
  }
  if (!runs_frames(step)) {
    return step.expected.ok.is_string() && (released_operation(step.op).starts_with("world.") ||
                                            is_one_of(step, {"rollback.start", "shapes.start",
                                                             "rollback.load", "rollback.restore"}));
  }
  return mismatch.element && step.args.size() == 2 && step.args[1].is_array() &&
         step.expected.ok.is_array() &&
         *mismatch.element < std::min(step.args[1].size(), step.expected.ok.size());
}

void narrow_down(const Case& tested, size_t step_index, const Mismatch& mismatch,
                 const DiagnosisContext& context, Finding& finding) {
  SideBySide both(context);
  const std::string game = game_named_by(tested.steps.front());
  const std::optional<Schema> schema = Oracle(context.oracle).schema_of(game);
  const Evidence evidence = gather(tested, step_index, mismatch, schema.value_or(Schema{}), both);
  const Result<State> expected =
      decode_state(bytes_in(evidence.encoded.expected), known_features());
  if (expected) finding.tick = raw(expected->tick);
  if (runs_frames(tested.steps[step_index])) finding.field = part_of_a_tick(mismatch.path);

  if (!schema) {
    note_unknown_game(game, evidence, finding);
  } else if (!expected || !evidence.reference_agrees) {
    finding.note = context.oracle.name() + " does not give the vector's answer either, so " +
                   (game.empty() ? "the vector was edited or made by another version; `actionnet "
                                   "generate --check` tells which"
                                 : "the game's rules have changed since it was made; for the body "
                                   "and field, add --oracle "
                                   "COMMAND with an adapter from before the change");
  } else if (finding.field.starts_with("commands")) {
    finding.clause = "games.logic";
  } else if (both.awaits_answers()) {
    finding.note =
        "to find the body and field, the port has to answer a second file; add --write-requests "
        "FILE";
  } else if (!evidence.encoded.actual.error.empty()) {
    finding.note = fmt::format("it cannot be narrowed without the port's answer to {}. {}",
                               encoder_for(tested.steps[step_index], mismatch), both.trouble());
  } else if (!evidence.port_repeats) {
    finding.note =
        "the port was right when asked again, so it is not deterministic, or keeps something "
        "between cases";
  } else {
    const Step step = tested.steps[step_index];
    const StepList::Iterator after_step{&tested.steps, step_index + 1};
    if (restores(step)) finding.clause = "world.restore";
    if (mismatch.path == "ghost") finding.note = "this is the ghost, not the predicted state";
    if (step.op == "world.create") finding.clause = "world.values";
    if (step.op == "shapes.create") finding.clause = "shapes.values";
    if (step.op == "shapes.start") finding.clause = "shapes.blueprints";
    if (step.op == "rollback.start") finding.clause = "rollback.start";
    if (step.op == "rollback.load") finding.clause = "rollback.state";
    blame(evidence, mismatch, *expected, finding);
    blame_stage(evidence, std::any_of(tested.steps.begin(), after_step, restores), finding);
  }
}

}  // namespace actionnet::kit
