#pragma once

// A match as columns of numbers, one for each field of each body, player and the world, so that a
// page can show any tick without simulating. tracks.js reads them.

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "actionnet/rollback/replay.hpp"
#include "actionnet/world/effect.hpp"
#include "adapter/json.hpp"

namespace actionnet::kit {

/// A number over time, as runs of equal steps from 0: `step`, or `[step, count]`.
class Column {
 public:
  /// Positions must grow. It keeps its value over any that are skipped, and after the last.
  void set(size_t position, int64_t value);
  Json to_json() const;

 private:
  struct Run {
    int64_t step;
    size_t count;
  };
  void extend(int64_t step, size_t count);

  std::vector<Run> runs_;
  size_t length_ = 0;
  int64_t value_ = 0;
};

class Tracks {
 public:
  Tracks(const Schema& schema, const BodyNames& names) : schema_(schema), names_(names) {}

  /// The state at the next position, and the effects of the tick that led to it.
  void add(const State& state, uint32_t hash, std::span<const Effect> effects);
  Json to_json() const;

 private:
  struct Track {
    std::string name;
    std::vector<std::pair<std::string, Column>> columns;
    size_t last_seen = 0;
    bool is_static = false;
  };

  void note(Track& track, const auto& record, const State& state, std::optional<Scope> scope,
            uint32_t holder);
  void note_body(const Body& body, const State& state);
  uint32_t number_of_colliders(const World& world, const Body& body);

  const Schema& schema_;
  const BodyNames& names_;
  size_t position_ = 0;
  SharedList<Body> level_;  // At the position before.
  Track world_;
  std::map<Seat, Track> players_;
  std::map<BodyId, Track> bodies_;
  std::map<JointId, Track> joints_;
  SharedList<Geometry> geometries_;
  std::map<std::shared_ptr<const Compound>, uint32_t> collider_numbers_;
  Json colliders_ = Json::array();  // How to draw each list of colliders.
  Json effects_ = Json::array();
};

}  // namespace actionnet::kit
