#include "replays/requests.hpp"

#include <algorithm>

#include "actionnet/world/encoding.hpp"
#include "replays/held_inputs.hpp"

namespace actionnet::kit {

std::string usual_clause(const Schema& schema) {
  return schema.name.empty()      ? "world.tick"
         : schema.name == "drill" ? "rollback.tick"
                                  : "games.match";
}

std::string usual_layer(const Schema& schema) {
  const std::string clause = usual_clause(schema);
  return clause.substr(0, clause.find('.'));
}

size_t ticks_per_request(size_t bodies) { return std::clamp<size_t>(6000 / (bodies + 1), 1, 120); }

std::pair<std::string, Json> load_request(const Schema& schema, const State& state) {
  const std::string encoded = to_hex(encode_state(state));
  if (schema.name.empty()) return {"world.load", Json::array({"w", encoded})};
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
  size_t bodies = 0;
  for (const Replay::Keyframe& keyframe : replay.keyframes) {
    bodies = std::max(bodies, count_bodies(keyframe.state.world));
  }
  StepList steps;
  const auto [op, args] = load_request(replay.schema, start);
  steps.push_back({op, args, answer(op, args)});
  HeldInputs inputs(start);
  ReplayCursor cursor(replay);
  add_frame_steps(steps, answer, "world.step", replay.ticks(), bodies,
                  [&] { return inputs.follow(cursor.next()); });
  const std::string layer = usual_layer(replay.schema);
  return {layer,
          {{layer + "/" + name,
            "The recorded match plays out the same on every tick.",
            {usual_clause(replay.schema)},
            {std::move(steps)},
            replay.names}}};
}

}  // namespace actionnet::kit
