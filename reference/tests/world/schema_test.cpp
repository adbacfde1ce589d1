#include <set>

#include "support/matches.hpp"

namespace actionnet::testing {
namespace {

struct SchemaEdit {
  void (*edit)(Schema&);
  const char* named;
};

TEST(Schema, EveryPartChangesTheHashAndIsNamedAsTheDifference) {
  const std::vector<SchemaEdit> edits{
      {[](Schema& s) { s.name = "other"; }, "name"},
      {[](Schema& s) { s.version = 2; }, "version is 1 here and 2 there"},
      {[](Schema& s) { s.max_players = 5; }, "max_players"},
      {[](Schema& s) { s.settings.tick_rate = 30; }, "settings.tick_rate"},
      {[](Schema& s) { s.blueprints[1].body.drag = 1; }, "blueprints[\"pawn\"].body.drag"},
      {[](Schema& s) { s.blueprints[3].when = SpawnWhen::at_start; }, "when"},
      {[](Schema& s) { std::swap(s.buttons[0], s.buttons[1]); }, "buttons[0]"},
      {[](Schema& s) { s.axes[1].steps = 4; }, "steps"},
      {[](Schema& s) { s.variables[1].initial = 0; }, "initial"},
      {[](Schema& s) { s.variables[2].scope = Scope::body; }, "scope"},
      {[](Schema& s) { s.variables.push_back({"more"}); }, "variables.count"},
      {[](Schema& s) { s.effects[0] = "bang"; }, "effects[0]"},
      {[](Schema& s) { s.commands[0].arguments = 1; }, "arguments"},
  };
  std::set<uint32_t> hashes{hash_schema(drill().schema())};
  for (const auto& [edit, named] : edits) {
    Schema other = drill().schema();
    edit(other);
    EXPECT_TRUE(hashes.insert(hash_schema(other)).second) << named;
    EXPECT_THAT(message_of(check_same_schema(drill().schema(), other)), HasSubstr(named));
    EXPECT_EQ(*decode_schema(encode_schema(other), features_of(other)), other);
  }
  EXPECT_FALSE(check_same_schema(drill().schema(), Drill().schema()));
}

TEST(Schema, CoversTheVersionOfTheSpecification) {
  Bytes bytes = encode_schema(drill().schema());
  ASSERT_EQ(bytes[8], schema_format);
  ++bytes[8];
  EXPECT_EQ(code_of(decode_schema(bytes)), ErrorCode::unknown_version);
}

TEST(Schema, AMistakeInItIsNamedWhenAMatchStarts) {
  const std::vector<SchemaEdit> edits{
      {[](Schema& s) { s.name = ""; }, "name"},
      {[](Schema& s) { s.max_players = 65; }, "max_players"},
      {[](Schema& s) { s.max_players = 0; }, "in a game with inputs"},
      {[](Schema& s) { s.settings.tick_rate = 5; }, "tick_rate"},
      {[](Schema& s) { s.blueprints[1].body.mass = 0; }, "blueprint \"pawn\": mass"},
      {[](Schema& s) { s.buttons.emplace_back("fire"); },
       "button \"fire\": the name is declared twice"},
      {[](Schema& s) { s.buttons.resize(33, "b"); }, "at most 32"},
      {[](Schema& s) { s.axes[0].steps = 0; }, "axis \"x\": steps"},
      {[](Schema& s) { s.effects[0] = "a\nb"; }, "control character"},
      {[](Schema& s) { s.effects[0] = "caf\xe9"; }, "UTF-8"},
      {[](Schema& s) { s.variables[0].name.resize(65, 'x'); }, "64 bytes"},
      {[](Schema& s) { s.commands[0].arguments = 9; }, "arguments"},
  };
  for (const auto& [edit, named] : edits) {
    Schema schema = drill().schema();
    edit(schema);
    const Result<State> state = start_match(Game(schema));
    ASSERT_FALSE(state) << named;
    EXPECT_THAT(state.error().message, HasSubstr(named));
  }
}

TEST(Schema, WhateverDecodesEncodesBackToTheSameBytes) {
  const Bytes good = encode_schema(drill().schema());
  size_t refused = 0;
  for (size_t bit = 0; bit < 8 * good.size(); ++bit) {
    Bytes bytes = good;
    bytes[bit / 8] ^= static_cast<uint8_t>(1 << bit % 8);
    const Result<Schema> schema = decode_schema(bytes);
    ASSERT_TRUE(!schema || encode_schema(*schema) == bytes) << bit;
    refused += schema ? 0 : 1;
  }
  EXPECT_GT(refused, good.size());
  EXPECT_EQ(*decode_schema(encode_schema({})), Schema{});
}

}  // namespace
}  // namespace actionnet::testing
