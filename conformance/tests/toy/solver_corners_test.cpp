// What the solver interface does for solvers that are unlike the track.

#include <gmock/gmock.h>

#include "actionnet/internal/rooms/interest.hpp"
#include "actionnet/rollback/sync_test.hpp"
#include "actionnet/rooms/room_server.hpp"
#include "adapter/games.hpp"
#include "toy_solver.hpp"

namespace actionnet::toy {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr SolverSection<Card> squares("SQRS", "squares", chosen_by_index);

// It has the rigid bodies' kind of command, must always have a record, and reports each command.
class BoardSolver final : public Solver {
 public:
  constexpr BoardSolver() : Solver("board", 0x63) {}

  SolverCommand add_square() const { return command_with(); }

  std::span<const Section* const> sections() const override {
    static constexpr std::array<const Section*, 1> all{&squares};
    return all;
  }
  Refusal check(const State& state, const State& /*legal*/) const override {
    return squares.all(state).empty() ? Error{ErrorCode::out_of_range, "it has no board"}
                                      : Refusal{};
  }
  void on_start(const SolverContext& context) const override {
    squares.edit(context.state) = {{Seat{1}}};
  }
  void step(const SolverContext& /*context*/) const override {}
  Refusal check_command(std::span<const uint8_t> /*data*/) const override { return {}; }
  Refusal apply(const SolverContext& context, std::span<const uint8_t> /*data*/) const override {
    std::vector<Card>& all = squares.edit(context.state);
    all.push_back({seat_numbered(raw(all.back().seat) + 1)});
    context.workspace.solver_events.push_back({command_kind});
    return std::nullopt;
  }
  std::unique_ptr<InterestIndex> make_interest_index(const Schema& /*schema*/) const override {
    return std::make_unique<LastSquare>();
  }
  void restore_level(const Schema& /*schema*/, const State& /*first*/,
                     Authority& server) const override {
    server.apply(add_square());
  }

 private:
  struct LastSquare : InterestIndex {
    void index(const State& state) override { last = squares.all(state).back(); }
    void select(StateView& view) override { squares.edit(view.state) = {last}; }

    Card last;
  };
};

constexpr BoardSolver board;

struct BoardGame : RoomGame {
  BoardGame() : RoomGame({.name = "board", .max_players = 2, .solvers = {&board, &track}}) {}

  struct Builder : RoomLogic {
    void build_level(Room& /*room*/, Authority& server, int32_t /*level*/) override {
      server.apply(board.add_square());
    }
  };
  std::unique_ptr<RoomLogic> make_room_logic() const override {
    return std::make_unique<Builder>();
  }

  const Button wave = add_button("wave");
};

class AnyToySolver : public ::testing::Test {
 protected:
  const BoardGame game;
  State state = *start_match(game);
  Workspace workspace;
};

TEST_F(AnyToySolver, IsNotGivenTheRigidBodiesCommandsForHavingTheirKind) {
  EXPECT_EQ(apply_command(game, state, Despawn{BodyId::first}, workspace).value().code,
            ErrorCode::undeclared);
}

TEST_F(AnyToySolver, RequiresItsRecordsOnlyInItsOwnGames) {
  const State empty = *make_state({});
  EXPECT_FALSE(check_state(empty, {default_solver_revision, {&rigid_body_solver(), &board}}));
  EXPECT_THAT(check_fit(game.schema(), empty).value().message, HasSubstr("it has no board"));
  EXPECT_THAT(check_state(state, {default_solver_revision}).value().message, HasSubstr("SQRS"));
}

TEST_F(AnyToySolver, HasItsEventsUndoneWithItsCommands) {
  Simulation sim(game, state, workspace);
  Simulation::Savepoint point;
  sim.save(point);
  sim.apply(board.add_square());
  EXPECT_EQ(sim.solver_events().size(), 1);
  sim.restore(point);
  EXPECT_TRUE(sim.solver_events().empty());
}

TEST_F(AnyToySolver, ChoosesAViewWithItsIndexAndShowsThePlayersThatItSees) {
  step(game, state,
       {.joins = {Seat{1}, Seat{2}}, .inputs = {{Seat{2}, {1}}}, .commands = {board.add_square()}},
       workspace);
  Interest interest(game);
  interest.index(state);
  std::vector<BodyId> shown;
  State view;
  interest.make_view({Seat{1}}, shown, view);
  EXPECT_THAT(squares.all(view), ElementsAre(Card{Seat{2}}));
  EXPECT_TRUE(view.players.at(1).pressed(game.wave));
}

TEST_F(AnyToySolver, BuildsALevelWithoutABody) {
  Match match(game, state, 1);
  for (const int32_t level : {1, 0}) {
    static_cast<Room*>(match.logic())->start_round(level, 2);
    for (int tick = 0; tick < 3; ++tick) match.play();
  }
  // One from the start and one for each level. Restoring level 0 as well would add another.
  EXPECT_EQ(squares.all(match.state()).size(), 3);
}

TEST_F(AnyToySolver, ThatHidesRecordsNeedsARoom) {
  const Game plain({.name = "plain", .max_players = 2, .solvers = {&card_table}});
  EXPECT_THAT(open_server(plain, *start_match(plain), Time{}, [] { return 1; }).error().message,
              HasSubstr("derive it from RoomGame"));
  EXPECT_THAT(kit::check_games({&plain}).value().message, HasSubstr("derive it from RoomGame"));
}

TEST_F(AnyToySolver, NeedsALayerForTheKit) {
  EXPECT_THAT(kit::check_games({&game}).value().message, HasSubstr("\"board\" is in no layer"));
}

TEST_F(AnyToySolver, CannotKeepTwoSectionsUnderOneTag) {
  static constexpr SolverSection<Card> copy("SQRS", "squares", visible_to_all);
  EXPECT_DEATH(copy.edit(state), "two sections have the tag");
}

struct Shot {
  uint32_t id = 0;
  int64_t energy = 0;
  int32_t forgotten = 0;

  friend bool operator==(const Shot&, const Shot&) = default;

  static constexpr auto fields() {
    return field_list(Field{"id", &Shot::id}, Field{"energy", &Shot::energy});
  }
};

constexpr uint32_t key_of(const Shot& shot) { return shot.id; }

constexpr SolverSection<Shot> shots("SHOT", "shots", visible_to_all);

// Each tick gives it these records.
class ScriptedSolver final : public Solver {
 public:
  ScriptedSolver(std::vector<Shot> records, size_t listed_sections)
      : Solver("scripted", 40), records_(std::move(records)), listed_sections_(listed_sections) {}

  std::span<const Section* const> sections() const override {
    static constexpr std::array<const Section*, 1> all{&shots};
    return std::span(all).first(listed_sections_);
  }
  Refusal check(const State& state, const State& /*legal*/) const override {
    return shots.all(state).size() > 2 ? Error{ErrorCode::out_of_range, "too many shots"}
                                       : Refusal{};
  }
  void step(const SolverContext& context) const override { shots.edit(context.state) = records_; }
  Refusal check_command(std::span<const uint8_t> /*data*/) const override { return {}; }
  Refusal apply(const SolverContext& /*context*/,
                std::span<const uint8_t> /*data*/) const override {
    return {};
  }

 private:
  std::vector<Shot> records_;
  size_t listed_sections_;
};

TEST(AToySolverWithAMistake, FailsTheSyncTest) {
  const auto result_of = [](std::vector<Shot> records, size_t listed_sections = 1) {
    const ScriptedSolver solver(std::move(records), listed_sections);
    const SyncResult result =
        sync_test(Game({.name = "shots", .solvers = {&solver}}), {.ticks = 5});
    return result.passed ? "passed" : result.message;
  };
  EXPECT_EQ(result_of({{1}, {2}}), "passed");
  EXPECT_THAT(result_of({{2}, {1}}), HasSubstr("out of order"));
  EXPECT_THAT(result_of({{1}, {2}, {3}}), HasSubstr("too many shots"));
  EXPECT_THAT(result_of({{.forgotten = 1}}), HasSubstr("missing from its fields()"));
  EXPECT_THAT(result_of({{1}}, 0), HasSubstr("no solver of the game has its section"));
}

TEST(AToyRecord, MayHaveA64BitField) {
  const Shot shot{7, -(int64_t{5} << 32) + 3};
  Shot again;
  EXPECT_THAT(delta::words_of(shot), ElementsAre(7, 3, UINT32_MAX - 4));
  EXPECT_TRUE(delta::Form<Shot>::from_words(delta::words_of(shot), {}, again));
  EXPECT_EQ(again, shot);
}

struct KeyLast : Card {};
constexpr uint8_t key_of(const KeyLast& card) { return card.face; }
static_assert(delta::is_key_first<Card>() && !delta::is_key_first<KeyLast>());

}  // namespace
}  // namespace actionnet::toy
