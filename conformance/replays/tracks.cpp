#include "replays/tracks.hpp"

#include <algorithm>
#include <utility>

#include "actionnet/internal/physics/shapes/compound.hpp"
#include "adapter/handles.hpp"
#include "runner/diagnosis/body_names.hpp"

namespace actionnet::kit {
namespace {

struct WorldFields {
  uint32_t hash;
  Vec2 size;

  static constexpr auto fields() {
    return field_list(Field{"hash", &WorldFields::hash}, Field{"size", &WorldFields::size});
  }
};

// The field with no name keeps the body's own fields at the top.
struct BodyFields {
  Body body;
  uint32_t colliders;  // Their place in the page's list, from 1, or 0 for a plain shape.
  bool is_character;
  BodyId floor;
  BodyId wall;
  BodyId ceiling;

  static constexpr auto fields() {
    return field_list(Field{"", &BodyFields::body}, Field{"colliders", &BodyFields::colliders},
                      Field{"is_character", &BodyFields::is_character},
                      Field{"floor", &BodyFields::floor}, Field{"wall", &BodyFields::wall},
                      Field{"ceiling", &BodyFields::ceiling});
  }
};

struct JointFields {
  BodyId a;
  BodyId b;
  JointReading reading;

  static constexpr auto fields() {
    return field_list(Field{"a", &JointFields::a}, Field{"b", &JointFields::b},
                      Field{"", &JointFields::reading});
  }
};

Json drawing_of(const Collider& collider) {
  return {{"points", to_json(points_of(collider))},
          {"isSolid", collider.outline.kind < OutlineKind::chain},
          {"isClosed", collider.outline.kind != OutlineKind::chain},
          {"isSensor", collider.sensor},
          {"isOneWay", collider.one_way}};
}

// Calls `visit(name, value)` for each integer in a record. `name()` builds its path, which is
// seldom needed.
template <class T>
void for_each_number(const auto& name, const T& value, const auto& visit) {
  if constexpr (std::is_same_v<T, Shape>) {
    visit([&] { return name() + ".kind"; }, raw(value.kind));
    for_each_number([&] { return name() + ".half"; }, value.half, visit);
  } else if constexpr (Record<T>) {
    for_each_field(
        [&](std::string_view field, const auto& part) {
          for_each_number([&] { return name() + (name().empty() ? "" : ".") + std::string(field); },
                          part, visit);
        },
        value);
  } else if constexpr (Array<T>) {
    for (size_t i = 0; i < value.size(); ++i) {
      visit([&] { return name() + "." + std::to_string(i); }, value[i]);
    }
  } else {
    visit(name, static_cast<int64_t>(value));
  }
}

}  // namespace

void Column::set(size_t position, int64_t value) {
  if (value == value_) return;
  extend(0, position - length_);
  extend(value - value_, 1);
  value_ = value;
}

void Column::extend(int64_t step, size_t count) {
  if (count == 0) return;
  if (runs_.empty() || runs_.back().step != step) runs_.push_back({step, 0});
  runs_.back().count += count;
  length_ += count;
}

Json Column::to_json() const {
  Json runs = Json::array();
  for (const auto& [step, count] : runs_) {
    runs.push_back(count == 1 ? Json(step) : Json::array({step, count}));
  }
  return runs;
}

// The first column is "exists".
void Tracks::note(Track& track, const auto& record, const State& state, std::optional<Scope> scope,
                  uint32_t holder) {
  size_t next = 0;
  const auto set_next = [&](const auto& name, int64_t value) {
    if (next == track.columns.size()) track.columns.emplace_back(name(), Column{});
    track.columns[next++].second.set(position_, value);
  };
  set_next([] { return "exists"; }, 1);
  for_each_number([] { return std::string(); }, record, set_next);
  for (size_t i = 0; i < schema_.variables.size(); ++i) {
    if (schema_.variables[i].scope != scope) continue;
    set_next([&] { return "variables." + schema_.variables[i].name; },
             read_variable(state.values, {*scope, holder, static_cast<uint16_t>(i)}));
  }
  track.last_seen = position_;
}

uint32_t Tracks::number_of_colliders(const World& world, const Body& body) {
  const Geometry* geometry = find_geometry(world.geometries.all(), body.shape);
  if (geometry == nullptr) return 0;
  const auto [known, is_new] = collider_numbers_.emplace(geometry->compound, colliders_.size() + 1);
  if (is_new) colliders_.push_back(list_of(geometry->colliders(), drawing_of));
  return known->second;
}

void Tracks::note_body(const Body& body, const State& state) {
  Track& track = bodies_[body.id];
  if (track.columns.empty()) track.name = label_of(body, schema_, names_);
  track.is_static = is_static(body);
  const Character* found = find_character(state.world, body.id);
  const Character character = found != nullptr ? *found : Character{};
  note(track,
       BodyFields{body, number_of_colliders(state.world, body), found != nullptr,
                  character.floor.body, character.wall.body, character.ceiling.body},
       state, Scope::body, raw(body.id));
}

void Tracks::add(const State& state, uint32_t hash, std::span<const Effect> effects) {
  note(world_, WorldFields{hash, state.world.settings.size}, state, Scope::world, 0);
  for (const Player& player : state.players) {
    note(players_[player.seat], player, state, Scope::player, raw(player.seat));
  }
  const auto is_of_a_body = [](const VariableDef& variable) {
    return variable.scope == Scope::body;
  };
  const bool has_same_geometries =
      std::exchange(geometries_, state.world.geometries).shares_with(state.world.geometries);
  const bool is_level_unchanged =
      std::exchange(level_, state.world.statics) == state.world.statics && has_same_geometries &&
      std::none_of(schema_.variables.begin(), schema_.variables.end(), is_of_a_body);
  for (const Body& body : is_level_unchanged ? all_movers(state.world) : all_bodies(state.world)) {
    note_body(body, state);
  }
  for (const Joint& joint : state.world.joints.all()) {
    Track& track = joints_[joint.id];
    track.name = names_of(joint.kind)[raw(joint.kind)];
    note(track, JointFields{joint.a, joint.b, *read_joint(state.world, joint.id)}, state, {}, 0);
  }
  const auto end_the_unseen = [&](auto& tracks) {
    for (auto& [key, track] : tracks) {
      if (track.last_seen == position_ || (track.is_static && is_level_unchanged)) continue;
      track.columns.front().second.set(position_, 0);
    }
  };
  end_the_unseen(players_);
  end_the_unseen(bodies_);
  end_the_unseen(joints_);
  for (const Effect& effect : effects) {
    Json& noted = effects_.emplace_back(kit::to_json(effect));
    noted["at"] = position_;
  }
  ++position_;
}

Json Tracks::to_json() const {
  const auto track_json = [](uint32_t id, const Track& track) {
    Json json{{"id", id}, {"name", track.name}, {"columns", Json::object()}};
    for (const auto& [name, column] : track.columns) json["columns"][name] = column.to_json();
    return json;
  };
  Json json{{"last", position_ - 1},   {"world", track_json(0, world_)}, {"players", Json::array()},
            {"bodies", Json::array()}, {"joints", Json::array()},        {"colliders", colliders_},
            {"effects", effects_}};
  for (const auto& [seat, track] : players_) {
    json["players"].push_back(track_json(raw(seat), track));
  }
  for (const auto& [id, track] : bodies_) json["bodies"].push_back(track_json(raw(id), track));
  for (const auto& [id, track] : joints_) json["joints"].push_back(track_json(raw(id), track));
  return json;
}

}  // namespace actionnet::kit
