// What is refused and what is written depend on the features, and not on what new worlds default
// to.

#include "actionnet/internal/physics/checks.hpp"
#include "actionnet/internal/rollback/frame_codec.hpp"
#include "actionnet/internal/wire/packet_codec.hpp"
#include "actionnet/internal/world/numbered.hpp"
#include "actionnet/internal/world/section_table.hpp"
#include "support/matches.hpp"

namespace actionnet::testing {
namespace {

constexpr uint8_t later_revision = newest_solver_revision + 1;

TEST(TheSolversRevision, IsLegalOnlyUpToThatOfTheFeatures) {
  State state = two_players();
  state.world.settings.solver = later_revision;
  const Bytes bytes = encode_state(state);
  EXPECT_EQ(code_of(decode_state(bytes, Features{})), ErrorCode::out_of_range);
  EXPECT_EQ(code_of(decode_state(bytes)), ErrorCode::out_of_range);
  EXPECT_EQ(*decode_state(bytes, {.solver_revision = later_revision}), state);
  EXPECT_EQ(code_of(check_fit(drill().schema(), state)), ErrorCode::other_game);
}

TEST(TheSolversRevision, IsNoPartOfTheSchemasHash) {
  Schema later = drill().schema();
  later.settings.solver = later_revision;
  EXPECT_EQ(encode_schema(later), encode_schema(drill().schema()));
  EXPECT_EQ(message_of(check_same_schema(later, drill().schema())), "");
  EXPECT_EQ(features_of(later).solver_revision, later_revision);
  EXPECT_EQ(features_of(drill().schema()), Features{});
}

TEST(TheSolversRevision, CannotBeConfigured) {
  State state = *make_state({.solver = later_revision}, 0, {.solver_revision = later_revision});
  Workspace workspace;
  EXPECT_THAT(message_of(apply_command(no_game(), state, Configure{baseline_settings}, workspace)),
              HasSubstr("for as long as this world lasts"));
}

TEST(TheSolversRevision, IsKeptByARuleThatConfiguresOtherSettings) {
  State state = *make_state({.solver = later_revision}, 0, {.solver_revision = later_revision});
  Workspace workspace;
  EXPECT_EQ(
      message_of(Simulation(no_game(), state, workspace).apply(Configure{{.gravity = {0, 7}}})),
      "");
  EXPECT_EQ(state.world.settings, (Settings{.solver = later_revision, .gravity = {0, 7}}));
}

// A global may hash or encode a state in its destructor.
static_assert(std::is_trivially_destructible_v<SectionTable>);

TEST(AShape, NeedsTheRevisionThatIntroducedIt) {
  EXPECT_THAT(message_of(check_body({}, first_solver_revision - 1).refusal()),
              HasSubstr("for that shape"));
}

TEST(AShape, OfAKnownKindHasNoGeometry) {
  Body body;
  body.shape.geometry = 1;
  EXPECT_THAT(message_of(check_body(body).refusal()), HasSubstr("in geometry"));
}

TEST(AShape, IsVisitedAsItsOwnType) {
  const auto width = [](const Shape& shape) {
    return visit_shape(
        shape, [](shapes::Circle circle) { return 2 * circle.radius; },
        [](shapes::Box box) { return -2 * box.half.x; },
        [](shapes::Capsule capsule) { return capsule.radius(); },
        [](shapes::Compound /*compound*/) { return 0; });
  };
  EXPECT_EQ(width(Shape::circle(3)), 6);
  EXPECT_EQ(width(Shape::box(4, 5)), -8);
  EXPECT_EQ(width(Shape::capsule(9, 5)), 5);
}

TEST(AKind, DoesNotDependOnItsPositionInTheVariant) {
  std::variant<packets::Goodbye, packets::Ping> shuffled;
  EXPECT_EQ(number_of(shuffled), 14);
  EXPECT_TRUE(choose_numbered(4, shuffled, [](auto& /*chosen*/) {}));
  EXPECT_TRUE(std::holds_alternative<packets::Ping>(shuffled));
  EXPECT_FALSE(choose_numbered(1, shuffled, [](auto& /*chosen*/) {}));
  EXPECT_FALSE((has_distinct_numbers<packets::Hello, Spawn>()));
}

TEST(TheRigidBodiesOwnKindOfCommand, IsUnknownAsInRelease1) {
  EXPECT_EQ(code_of(read_command(0x63, Bytes{1})), ErrorCode::unknown_tag);
  EXPECT_THAT(canonical_frame(drill().schema(), {.commands = {SolverCommand{0x63}}}).commands,
              IsEmpty());
}

}  // namespace
}  // namespace actionnet::testing
