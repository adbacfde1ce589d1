#include "replays/requests.hpp"

#include <algorithm>

#include "actionnet/internal/world/numbered.hpp"
#include "actionnet/world/encoding.hpp"
#include "adapter/layers/shapes/shapes_operations.hpp"
#include "replays/held_inputs.hpp"

namespace actionnet::kit {

LayerNeeds::LayerNeeds(const Schema& schema, const State& start)
    : game_(schema.name), revision_(start.world.settings.solver) {
  add(start);
  for (const Blueprint& blueprint : schema.blueprints) {
    has_joints_ = has_joints_ || !blueprint.joints.empty();
    has_characters_ = has_characters_ || blueprint.character;
  }
}

void LayerNeeds::add(const State& state) {
  has_joints_ = has_joints_ || !state.world.joints.all().empty();
  has_characters_ = has_characters_ || !state.world.characters.empty();
}

void LayerNeeds::add(const Command& command) {
  const uint8_t kind = number_of(command);
  has_joints_ = has_joints_ || (kind >= AddJoint::kind && kind <= Explode::kind);
  has_characters_ = has_characters_ || kind == SetCharacter::kind || kind == RemoveCharacter::kind;
}

std::string LayerNeeds::usual_clause() const {
  if (revision_ > first_solver_revision) {
    return has_characters_ ? "character.tick" : has_joints_ ? "joints.substeps" : "shapes.tick";
  }
  return game_.empty() ? "world.tick" : game_ == "drill" ? "rollback.tick" : "games.match";
}

std::string LayerNeeds::layer() const {
  const std::string clause = usual_clause();
  return clause.substr(0, clause.find('.'));
}

size_t ticks_per_request(size_t bodies) { return std::clamp<size_t>(6000 / (bodies + 1), 1, 120); }

std::pair<std::string, Json> load_request(const Schema& schema, const State& state) {
  const std::string encoded = to_hex(encode_state(state));
  if (schema.name.empty()) {
    return {operation_for(state.world.settings.solver, "world.load"), Json::array({"w", encoded})};
  }
  return {"rollback.load", Json::array({"w", to_json(id_of(schema)), encoded})};
}

void add_frame_steps(StepList& steps, const Answerer& answer, const char* op, size_t ticks,
                     size_t bodies, const std::function<Frame()>& next_frame) {
  while (ticks > 0) {
    std::vector<Frame> frames(std::min(ticks, ticks_per_request(bodies)));
    std::generate(frames.begin(), frames.end(), next_frame);
    ticks -= frames.size();
    const Json args = Json::array({"w", to_json(frames)});
    steps.push_back({op, args, answer(op, args)});
  }
}

VectorFile vector_of_replay(const Replay& replay, const std::string& name, const Answerer& answer) {
  const State& start = replay.keyframes.front().state;
  LayerNeeds needs(replay.schema, start);
  size_t bodies = 0;
  for (const Replay::Keyframe& keyframe : replay.keyframes) {
    needs.add(keyframe.state);
    bodies = std::max(bodies, count_bodies(keyframe.state.world));
  }
  StepList steps;
  const auto [op, args] = load_request(replay.schema, start);
  steps.push_back({op, args, answer(op, args)});
  HeldInputs inputs(start);
  ReplayCursor cursor(replay);
  add_frame_steps(steps, answer, "world.step", replay.ticks(), bodies, [&] {
    const Frame frame = cursor.next();
    for (const Command& command : frame.commands) needs.add(command);
    return inputs.follow(frame);
  });
  const std::string layer = needs.layer();
  return {layer,
          {{layer + "/" + name,
            "The recorded match plays out the same on every tick.",
            {needs.usual_clause()},
            {std::move(steps)},
            replay.names}}};
}

}  // namespace actionnet::kit
