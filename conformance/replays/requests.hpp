#pragma once

// The requests that play a match on an adapter. The Godot addon compiles this too, so it uses only
// the adapter's code.

#include <functional>
#include <string>
#include <utility>

#include "runner/vectors/vector_file.hpp"

namespace actionnet::kit {

/// The clause that a match of this game cites.
std::string usual_clause(const Schema& schema);
std::string usual_layer(const Schema& schema);

/// A request is timed as a whole, so a long or crowded run of ticks is cut into many.
size_t ticks_per_request(size_t bodies);

/// The request that makes the handle "w" name a state: its operation, and its arguments.
std::pair<std::string, Json> load_request(const Schema& schema, const State& state);

/// Gives the answer that a request must get.
using Answerer = std::function<Answer(std::string_view op, const Json& args)>;

/// Adds requests that play `ticks` frames on the world "w", which has about so many bodies.
void add_frame_steps(StepList& steps, const Answerer& answer, const char* op, size_t ticks,
                     size_t bodies, const std::function<Frame()>& next_frame);

/// A replay as a vector of one case.
VectorFile vector_of_replay(const Replay& replay, const std::string& name, const Answerer& answer);

}  // namespace actionnet::kit
