#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "actionnet/internal/math/hash.hpp"
#include "generator/random/random_worlds.hpp"
#include "runner/ports/oracle.hpp"
#include "runner/vectors/vector_file.hpp"

namespace actionnet::kit {

using DraftGroup = GroupOf<std::vector<Step>>;

/// Builds a vector file by putting requests to the reference and keeping its answers.
class Recorder {
 public:
  explicit Recorder(std::string layer, Oracle oracle = Oracle())
      : reference_(std::move(oracle)), file_{std::move(layer)} {}

  /// Begins a group called "layer/name". The generator is seeded from that id, so that adding a
  /// group leaves the others as they are.
  Rng begin_group(const std::string& name, std::string purpose, std::vector<std::string> clauses);
  const std::string& layer() const { return file_.layer; }
  /// The one that was begun last, whose steps can still be changed.
  DraftGroup& group() { return *draft_; }

  void begin_case() { group().cases.emplace_back(); }
  /// With its first step.
  const Answer& begin_case(std::string_view op, const auto&... args) {
    begin_case();
    return step(op, args...);
  }
  const Answer& step(std::string_view op, const auto&... args) {
    return record(op, Json::array({to_json(args)...}));
  }
  const Answer& record(std::string_view op, const Json& args);

  /// The reference's, of the world or the match that the handle names.
  State state_of(const std::string& handle) { return reference_.state_of(handle); }

  VectorFile take();

 private:
  void end_group();

  Oracle reference_;
  VectorFile file_;
  std::optional<DraftGroup> draft_;
};

}  // namespace actionnet::kit
