// [rollback.schema]

#include <algorithm>

#include "actionnet/internal/math/hash.hpp"
#include "actionnet/internal/physics/checks.hpp"
#include "actionnet/internal/world/solver.hpp"
#include "actionnet/world/schema.hpp"
#include "actionnet/world/text.hpp"
#include "world/rigid_body/blueprints.hpp"

namespace actionnet {
namespace {

constexpr std::string_view game_tag = "GAME";
constexpr std::string_view extensions_tag = "BLUX";
// The last section. It is left out if the game has the rigid bodies alone.
constexpr std::string_view solvers_tag = "SOLV";

// The sections after the first.
void for_each_list(auto& schema, auto visit) {
  visit("BLUE", schema.blueprints);
  visit("BUTN", schema.buttons);
  visit("AXES", schema.axes);
  visit("VARS", schema.variables);
  visit("EFCT", schema.effects);
  visit("CMDS", schema.commands);
  // [rooms.schema]
  visit("ROOM", schema.room);
  visit("SEEN", schema.audiences);
  visit("CHOI", schema.choices);
  visit("MESG", schema.messages);
  visit("ITEM", schema.items);
}

void write_content(Bytes& out, const auto& list) { write_all(out, list); }
// [rooms.schema]
void write_content(Bytes& out, const RoomSettings& room) {
  if (room != RoomSettings{}) write_value(out, room);
}

void read_content(ByteReader& in, auto& list) { in.read_all(list); }
void read_content(ByteReader& in, RoomSettings& room) { room = in.read<RoomSettings>(); }

void read_game_section(ByteReader& in, Schema& schema) {
  in.expect_format(schema_format);
  schema.name = in.read<std::string>();
  schema.version = in.read<uint32_t>();
  schema.max_players = in.read<uint8_t>();
  schema.settings = in.read<Settings>();
  if (Refusal refusal = check_settings(schema.settings, first_solver_revision).refusal()) {
    in.fail(*refusal);
  }
}

void read_solvers(ByteReader& in, const Features& supported, Solvers& solvers) {
  solvers.clear();
  for (const std::string& name : in.read<ShortList<std::string, limits::solvers>>()) {
    const auto* found = std::find_if(supported.solvers.begin(), supported.solvers.end(),
                                     [&](const Solver* solver) { return solver->name == name; });
    if (found == supported.solvers.end()) {
      return in.fail(unknown_to_this_build("the solver \"" + made_printable(name) + "\""));
    }
    solvers.push_back(*found);
  }
  if (solvers.empty() || solvers == Features{}.solvers) {
    in.fail(unknown_to_this_build("a list of solvers with no new solver"));
  }
}

void write_solvers(Bytes& out, const Solvers& solvers) {
  if (solvers == Features{}.solvers) return;
  write_value(out, static_cast<uint8_t>(solvers.size()));
  for (const Solver* solver : solvers) write_value(out, std::string(solver->name));
}

// [shapes.blueprints] The later fields of each blueprint that has any, after its number.
void write_extensions(Bytes& out, std::span<const Blueprint> blueprints) {
  for (size_t i = 0; i < blueprints.size(); ++i) {
    if (!is_extended(blueprints[i])) continue;
    write_value(out, static_cast<uint16_t>(i + 1));
    for_each_later_value(blueprints[i], [&](const auto& field) { write_value(out, field); });
  }
}

// [shapes.blueprints]
void read_extensions(ByteReader& in, std::vector<Blueprint>& blueprints) {
  while (in.remaining() > 0) {
    const auto number = in.read<uint16_t>();
    if (number == 0 || number > blueprints.size()) {
      return in.fail(ErrorCode::malformed, "it extends a blueprint that it does not have");
    }
    for_each_later_value(blueprints[number - 1U], [&]<class F>(F& field) { field = in.read<F>(); });
  }
}

void read_schema_section(const std::string& tag, ByteReader& in, const Features& supported,
                         Schema& schema) {
  if (tag == solvers_tag) return read_solvers(in, supported, schema.solvers);
  // [shapes.blueprints]
  if (tag == extensions_tag && supported.solver_revision > first_solver_revision) {
    return read_extensions(in, schema.blueprints);
  }

  bool is_known = tag == game_tag;
  if (is_known) read_game_section(in, schema);
  for_each_list(schema, [&](std::string_view list_tag, auto& list) {
    if (tag != list_tag) return;
    read_content(in, list);
    is_known = true;
  });
  if (!is_known) in.fail(unknown_to_this_build("the schema's section \"" + tag + "\""));
}

}  // namespace

Bytes encode_schema(const Schema& schema) {
  Bytes content;
  write_value(content, schema_format);
  write_value(content, schema.name);
  write_value(content, schema.version);
  write_value(content, schema.max_players);
  Settings settings = schema.settings;
  settings.solver = first_solver_revision;
  write_value(content, settings);
  Bytes out;
  write_section(out, game_tag, content);
  for_each_list(schema, [&](std::string_view tag, const auto& list) {
    content.clear();
    write_content(content, list);
    write_section(out, tag, content);
  });
  // [shapes.blueprints]
  content.clear();
  write_extensions(content, schema.blueprints);
  write_section(out, extensions_tag, content);

  content.clear();
  write_solvers(content, schema.solvers);
  write_section(out, solvers_tag, content);
  return out;
}

Result<Schema> decode_schema(std::span<const uint8_t> bytes, const Features& supported) {
  Schema schema;
  for (ByteReader in(bytes); in.remaining() > 0;) {
    const std::string tag = in.read_tag();
    ByteReader content(in.take(in.read<uint32_t>()), supported);
    if (in.refusal()) return *in.refusal();
    read_schema_section(tag, content, supported, schema);
    if (content.refusal()) return *content.refusal();
  }
  if (const Bytes again = encode_schema(schema);
      !std::equal(again.begin(), again.end(), bytes.begin(), bytes.end())) {
    return Error{ErrorCode::malformed,
                 "a section of the schema is missing, empty, too long or out of order"};
  }
  schema.settings.solver = supported.solver_revision;
  if (Refusal refusal = check_schema(schema)) return *refusal;
  return schema;
}

uint32_t hash_schema(const Schema& schema) { return xxhash32(encode_schema(schema)); }

}  // namespace actionnet
