#pragma once

// The requests that play a match on an adapter. The Godot addon compiles this too, so it uses only
// the adapter's code.

#include <functional>
#include <string>
#include <utility>

#include "runner/vectors/vector_file.hpp"

namespace actionnet::kit {

/// Works out the last layer that a port needs in order to play a match.
class LayerNeeds {
 public:
  LayerNeeds(const Schema& schema, const State& start);
  void add(const State& state);
  void add(const Command& command);

  /// The clause that a failure of the match is put down to, if nothing better is found.
  std::string usual_clause() const;
  std::string layer() const;

 private:
  std::string game_;
  uint8_t revision_;
  bool has_joints_ = false;
  bool has_characters_ = false;
};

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
