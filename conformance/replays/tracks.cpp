#include "replays/tracks.hpp"

#include <algorithm>
#include <utility>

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
void Tracks::note(Track& track, const auto& record, const State& state, Scope scope,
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
             read_variable(state.values, {scope, holder, static_cast<uint16_t>(i)}));
  }
  track.last_seen = position_;
}

void Tracks::add(const State& state, uint32_t hash, std::span<const Effect> effects) {
  note(world_, WorldFields{hash, state.world.settings.size}, state, Scope::world, 0);
  for (const Player& player : state.players) {
    note(players_[player.seat], player, state, Scope::player, raw(player.seat));
  }
  const auto is_of_a_body = [](const VariableDef& variable) {
    return variable.scope == Scope::body;
  };
  const bool is_level_unchanged =
      std::exchange(level_, state.world.statics) == state.world.statics &&
      std::none_of(schema_.variables.begin(), schema_.variables.end(), is_of_a_body);
  for (const Body& body : is_level_unchanged ? all_movers(state.world) : all_bodies(state.world)) {
    Track& track = bodies_[body.id];
    if (track.columns.empty()) track.name = label_of(body, schema_, names_);
    track.is_static = is_static(body);
    note(track, body, state, Scope::body, raw(body.id));
  }
  const auto end_the_unseen = [&](auto& tracks) {
    for (auto& [key, track] : tracks) {
      if (track.last_seen == position_ || (track.is_static && is_level_unchanged)) continue;
      track.columns.front().second.set(position_, 0);
    }
  };
  end_the_unseen(players_);
  end_the_unseen(bodies_);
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
  Json json{{"last", position_ - 1},
            {"world", track_json(0, world_)},
            {"players", Json::array()},
            {"bodies", Json::array()},
            {"effects", effects_}};
  for (const auto& [seat, track] : players_) {
    json["players"].push_back(track_json(raw(seat), track));
  }
  for (const auto& [id, track] : bodies_) json["bodies"].push_back(track_json(raw(id), track));
  return json;
}

}  // namespace actionnet::kit
