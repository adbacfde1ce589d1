#include <fmt/format.h>

#include <algorithm>

#include "generator/scenarios/scenario_tables.hpp"
#include "generator/scenarios/scenario_units.hpp"

namespace actionnet::kit {
namespace {

void read_seatings(const TomlTable& table, Scenario& scenario) {
  const int64_t seats = scenario.schema().max_players;
  int64_t next_seat = 1;
  for (const Seating& seating : scenario.seatings) {
    next_seat = std::max<int64_t>(next_seat, raw(seating.seat) + 1);
  }
  const int64_t first = table.whole("seat", 1, seats, next_seat);
  const int64_t count = table.whole("count", 1, limits::players, 1);
  if (first + count - 1 > seats) {
    table.complain(
        "count", fmt::format("this needs seat {}, and the game has {}", first + count - 1, seats));
  }
  const int64_t join = table.whole("join", 1, scenario.ticks, 1);
  const int64_t leave = table.whole("leave", join + 1, scenario.ticks, int64_t{scenario.ticks} + 1);
  const TickSpan ticks{static_cast<uint32_t>(join), static_cast<uint32_t>(leave - 1)};
  for (int64_t seat = first; seat < first + count; ++seat) {
    for (const Seating& other : scenario.seatings) {
      if (raw(other.seat) == seat && other.ticks.first <= ticks.last &&
          ticks.first <= other.ticks.last) {
        table.complain(
            "seat",
            fmt::format("another player has seat {} at the time; make that one leave first", seat));
      }
    }
    scenario.seatings.push_back({seat_numbered(seat), ticks, table.flag("bot")});
  }
}

Input read_input(const TomlTable& table, const Schema& schema) {
  if (!table.has("axes")) table.require("press", R"(press = ["BUTTON"] or axes = {AXIS = 0.5})");
  Input input;
  for (const std::string& name : table.texts("press")) {
    input.buttons |=
        uint32_t{1} << index_among(names_in(schema.buttons), name, "button", table, "press");
  }
  if (table.has("axes") && schema.axes.empty()) {
    table.complain("axes", "the game has none; it is played with buttons");
  }
  const std::optional<TomlTable> axes = table.table("axes", names_in(schema.axes));
  for (size_t i = 0; axes && i < schema.axes.size(); ++i) {
    const auto& [name, steps] = schema.axes[i];
    if (std::abs(axes->number(name)) > 1) axes->complain(name, "an axis is from -1 to 1");
    input.axes[i] = static_cast<int16_t>(to_units(axes->number(name), steps));
  }
  return input;
}

}  // namespace

Seat read_seat(const TomlTable& table, const Scenario& scenario) {
  table.require("player", "player = SEAT");
  const Seat seat = seat_numbered(table.whole("player", 1, limits::players, 0));
  const auto has_it = [seat](const Seating& seating) { return seating.seat == seat; };
  if (std::none_of(scenario.seatings.begin(), scenario.seatings.end(), has_it)) {
    table.complain("player", fmt::format("nobody has seat {}; add a [[player]]", raw(seat)));
  }
  return seat;
}

void read_players(const TomlTable& root, Scenario& scenario) {
  for (const char* key : {"player", "input"}) {
    if (root.has(key) && !scenario.has_game()) {
      root.complain(key, R"(this needs a game; add game = "NAME" at the top)");
    }
  }
  for (const TomlTable& table : root.tables("player", {"seat", "count", "bot", "join", "leave"})) {
    read_seatings(table, scenario);
  }
  for (const TomlTable& table :
       root.tables("input", {"player", "tick", "until", "press", "axes"})) {
    const ScriptedInput scripted{read_seat(table, scenario), read_ticks(table, scenario),
                                 read_input(table, scenario.schema())};
    const auto is_there = [&](const Seating& seating) {
      return seating.seat == scripted.seat && seating.ticks.has(scripted.ticks.first);
    };
    if (std::none_of(scenario.seatings.begin(), scenario.seatings.end(), is_there)) {
      table.complain("tick", "its player has not joined by then, or has left");
    }
    scenario.inputs.push_back(scripted);
  }
}

}  // namespace actionnet::kit
