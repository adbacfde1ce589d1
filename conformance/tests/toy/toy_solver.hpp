#pragma once

// Two solvers that the library knows nothing of, and games that use them. docs/architecture.md uses
// this file as its example.

#include "actionnet/internal/physics/range_check.hpp"
#include "actionnet/internal/world/solver_section.hpp"
#include "actionnet/internal/world/subtick.hpp"
#include "actionnet/internal/world/visibility.hpp"
#include "actionnet/rooms/room_game.hpp"

namespace actionnet::toy {

inline constexpr int32_t lap = 1000;
inline constexpr int32_t top_speed = 50;

/// Each player runs round a track.
struct Runner {
  Seat seat{};
  int32_t distance = 0;  ///< From 0 to `lap` - 1.
  int32_t speed = 0;     ///< In each tick.

  friend bool operator==(const Runner&, const Runner&) = default;

  static constexpr auto fields() {
    return field_list(Field{"seat", &Runner::seat}, Field{"distance", &Runner::distance},
                      Field{"speed", &Runner::speed});
  }
};

constexpr Seat key_of(const Runner& runner) { return runner.seat; }

inline constexpr SolverSection<Runner> runners("RUNS", "runners", visible_to_all);

constexpr int32_t advanced(int32_t distance, int32_t speed) { return (distance + speed) % lap; }

/// Where the seat's record is, or belongs.
auto find_seat(auto& records, Seat seat) {
  return std::partition_point(records.begin(), records.end(),
                              [seat](const auto& record) { return key_of(record) < seat; });
}

class TrackSolver final : public Solver {
 public:
  static constexpr uint8_t lap_event = 1;  ///< Its first value is the seat.

  constexpr TrackSolver() : Solver("track", 0x70) {}

  SolverCommand set_speed(Seat seat, uint8_t speed) const { return command_with(seat, speed); }

  std::span<const Section* const> sections() const override {
    static constexpr std::array<const Section*, 1> all{&runners};
    return all;
  }

  Refusal check(const State& state, const State& /*legal*/) const override {
    RangeCheck check;
    for (const Runner& runner : runners.all(state)) {
      check.between("distance", runner.distance, 0, lap - 1);
      check.between("speed", runner.speed, 0, top_speed);
    }
    return check.refusal();
  }

  void on_join(const SolverContext& context, Seat seat) const override {
    std::vector<Runner>& all = runners.edit(context.state);
    const auto found = find_seat(all, seat);
    if (found == all.end() || found->seat != seat) all.insert(found, {seat});
  }

  void on_leave(const SolverContext& context, Seat seat) const override {
    std::erase_if(runners.edit(context.state),
                  [seat](const Runner& one) { return one.seat == seat; });
  }

  void step(const SolverContext& context) const override {
    auto& finishers = memory_in<std::vector<Seat>>(context.workspace);
    finishers.clear();
    for (Runner& runner : runners.edit(context.state)) {
      if (runner.distance + runner.speed >= lap) finishers.push_back(runner.seat);
      runner.distance = advanced(runner.distance, runner.speed);
    }
    for (const Seat seat : finishers) {
      context.workspace.solver_events.push_back({command_kind, lap_event, {raw(seat)}});
    }
  }

  Refusal check_command(std::span<const uint8_t> data) const override {
    if (data.size() == 2 && data[1] <= top_speed) return std::nullopt;
    return Error{ErrorCode::malformed, "it is not a seat and a speed"};
  }

  Refusal apply(const SolverContext& context, std::span<const uint8_t> data) const override {
    std::vector<Runner>& all = runners.edit(context.state);
    const auto runner = find_seat(all, Seat{data[0]});
    if (runner == all.end() || runner->seat != Seat{data[0]}) {
      return Error{ErrorCode::no_such_player, "that seat has no runner"};
    }
    runner->speed = data[1];
    return std::nullopt;
  }

  bool shows_player(const StateView& /*view*/, Seat /*seat*/) const override { return true; }

  void blend(const State& earlier, const State& later, int32_t subticks,
             Picture& picture) const override {
    const int32_t whole = ticks_between(earlier.tick, later.tick) * subticks_per_tick;
    const int32_t since = subticks < whole ? subticks : subticks - whole;
    for (Runner& runner : runners.edit(picture)) {
      runner.distance = advanced(runner.distance, runner.speed * since / subticks_per_tick);
    }
  }

  void replace_owned(Seat seat, const Picture& source, Picture& picture) const override {
    std::vector<Runner>& all = runners.edit(picture);
    std::erase_if(all, [seat](const Runner& runner) { return runner.seat == seat; });
    for (const Runner& runner : runners.all(source)) {
      if (runner.seat == seat) all.insert(find_seat(all, seat), runner);
    }
  }
};

inline constexpr TrackSolver track;

/// Each player holds a card that no other may see.
struct Card {
  Seat seat{};
  uint8_t face = 0;

  friend bool operator==(const Card&, const Card&) = default;

  static constexpr auto fields() {
    return field_list(Field{"seat", &Card::seat}, Field{"face", &Card::face});
  }
};

constexpr Seat key_of(const Card& card) { return card.seat; }

inline bool is_own_card(const Card& card, const StateView& view) {
  return view.visibility.is_own(card.seat);
}

inline constexpr SolverSection<Card> cards("CARD", "cards", is_own_card);

class CardSolver final : public Solver {
 public:
  constexpr CardSolver() : Solver("cards", 0x71) {}

  SolverCommand deal(Card card) const { return command_with(card); }

  std::span<const Section* const> sections() const override {
    static constexpr std::array<const Section*, 1> all{&cards};
    return all;
  }
  Refusal check(const State& /*state*/, const State& /*legal*/) const override { return {}; }
  void step(const SolverContext& /*context*/) const override {}

  Refusal check_command(std::span<const uint8_t> data) const override {
    return data.size() == 2 ? Refusal{} : Error{ErrorCode::malformed, "it is not a card"};
  }
  Refusal apply(const SolverContext& context, std::span<const uint8_t> data) const override {
    const auto card = ByteReader(data).read<Card>();
    std::vector<Card>& all = cards.edit(context.state);
    std::erase_if(all, [&](const Card& held) { return held.seat == card.seat; });
    all.insert(find_seat(all, card.seat), card);
    return std::nullopt;
  }
};

inline constexpr CardSolver card_table;

/// A button sets the pace, and the server's logic trips a runner now and then.
template <class Base>
class RaceOf : public Base {
 public:
  /// A `bonus` makes it another build of the game, with the same schema.
  RaceOf(std::string name, Solvers solvers, uint8_t bonus = 0)
      : Base({.name = std::move(name), .version = 1, .max_players = 4, .solvers = solvers}),
        bonus_(bonus) {}

  const Button sprint = this->add_button("sprint");
  const PlayerVariable laps = this->add_player_variable("laps");

  void before_physics(Simulation& sim) const override {
    for (const Player& player : sim.players()) {
      const auto speed = static_cast<uint8_t>(30 + (sim.get(laps, player.seat) > 0 ? bonus_ : 0));
      if (player.just_pressed(sprint)) sim.apply(track.set_speed(player.seat, speed));
      if (player.just_released(sprint)) sim.apply(track.set_speed(player.seat, 10));
    }
  }

  void after_physics(Simulation& sim, std::span<const Event> /*events*/) const override {
    for (const SolverEvent& event : sim.solver_events()) {
      sim.add(laps, seat_numbered(event.values[0]), 1);
    }
  }

 private:
  uint8_t bonus_;
};

class Race : public RaceOf<Game> {
 public:
  explicit Race(uint8_t bonus = 0) : RaceOf("race", {&track}, bonus) {}

  std::unique_ptr<LogicHandler> make_logic() const override { return std::make_unique<Tripper>(); }

 private:
  struct Tripper : LogicHandler {
    void server_tick(Authority& server, std::span<const Event> /*events*/) override {
      if (server.random(1, 40) == 1) server.apply(track.set_speed(Seat{1}, 3));
    }
  };
};

/// All three solvers at once.
class Fair : public RaceOf<RoomGame> {
 public:
  Fair() : RaceOf("fair", {&track, &rigid_body_solver(), &card_table}) {}

  const BlueprintId balloon =
      add_blueprint("balloon", SpawnWhen::at_start, {.velocity = {5 * pixel, 0}});
};

}  // namespace actionnet::toy
