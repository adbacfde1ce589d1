#include "actionnet/world/schema.hpp"

#include "actionnet/internal/physics/checks.hpp"
#include "actionnet/internal/world/section_table.hpp"
#include "actionnet/internal/world/solver.hpp"
#include "actionnet/world/difference.hpp"
#include "actionnet/world/text.hpp"
#include "declarations.hpp"

namespace actionnet {

Refusal check_name(const std::string& name) {
  if (name.empty() || name.size() > limits::name_bytes || !is_plain(name)) {
    return Error{ErrorCode::out_of_range,
                 "a name must be 1 to 64 bytes of UTF-8, with no control character"};
  }
  return std::nullopt;
}

namespace {

RangeCheck check_declaration(const std::string& /*name*/) { return {}; }

RangeCheck check_declaration(const Blueprint& blueprint) {
  RangeCheck check = check_body(blueprint.body);
  check.between("when", raw(blueprint.when), 0, raw(SpawnWhen::by_command));
  return check;
}

RangeCheck check_declaration(const AxisDef& axis) {
  RangeCheck check;
  check.between("steps", axis.steps, 1, INT16_MAX);
  return check;
}

RangeCheck check_declaration(const VariableDef& variable) {
  RangeCheck check;
  check.between("scope", raw(variable.scope), 0, raw(Scope::body));
  return check;
}

RangeCheck check_declaration(const CommandDef& command) {
  RangeCheck check;
  check.between("arguments", command.arguments, 0, limits::arguments);
  return check;
}

Refusal check_each(const std::string& kind, const auto& declarations, size_t most) {
  return check_list(kind, declarations, most, [&](const auto& declaration) {
    Refusal refusal = check_declaration(declaration).refusal();
    if (refusal && kind == "blueprint") {
      refusal->message += " (lengths, masses and coefficients are in thousandths)";
    }
    return refusal;
  });
}

Refusal check_solvers(const Schema& schema) {
  std::set<std::string_view> names;
  for (const Solver* solver : schema.solvers) {
    if (solver == nullptr) return illegal("one of its solvers is null");
    if (solver->command_kind < SolverCommand::first_kind ||
        solver->command_kind >= GameCommand::first_kind ||
        find_solver(schema.solvers, solver->command_kind) != solver ||
        !names.insert(solver->name).second) {
      return illegal("the solver \"" + std::string(solver->name) +
                     "\" needs a name of its own, and a command kind of its own from 11 to 127");
    }
  }
  const SectionTable table(features_of(schema));
  std::set<std::string_view> tags;
  for (const Section* section : member_sections()) tags.insert(section->tag);
  for (const Section* section : table.all()) {
    if (section->rank < Section::last_rank) continue;
    if (section->tag.size() != 4 || !tags.insert(section->tag).second ||
        tags.size() > limits::sections) {
      return illegal("the section \"" + std::string(section->tag) +
                     "\" needs a tag of its own, of four letters, and a state has at most 64");
    }
  }
  if (!schema.blueprints.empty() && !table.features().has(rigid_body_solver())) {
    return illegal("it has blueprints, so its solvers must include rigid_body_solver()");
  }
  return std::nullopt;
}

// No format records it, so two builds that differ only in this play the same game.
Schema without_revision(Schema schema) {
  schema.settings.solver = first_solver_revision;
  return schema;
}

}  // namespace

Refusal check_schema(const Schema& schema) {
  if (schema.name.empty() && without_revision(schema) == without_revision({})) return std::nullopt;
  if (const Refusal refusal = check_name(schema.name)) {
    return Error{refusal->code, "the game's name: " + refusal->message};
  }
  RangeCheck check = check_settings(schema.settings);
  const bool has_inputs = !schema.buttons.empty() || !schema.axes.empty();
  check.between("max_players", schema.max_players, has_inputs ? 1 : 0, limits::players,
                has_inputs ? "in a game with inputs" : "");
  for (const Refusal& refusal :
       {check.refusal(), check_solvers(schema),
        check_each("blueprint", schema.blueprints, limits::declarations),
        check_each("button", schema.buttons, limits::buttons),
        check_each("axis", schema.axes, limits::axes),
        check_each("variable", schema.variables, limits::declarations),
        check_each("effect", schema.effects, limits::declarations),
        check_each("command", schema.commands, limits::game_commands), check_room_schema(schema)}) {
    if (refusal) {
      return Error{refusal->code, "the game \"" + schema.name + "\": " + refusal->message};
    }
  }
  return std::nullopt;
}

Refusal check_same_schema(const Schema& here, const Schema& there) {
  if (without_revision(here) == without_revision(there)) return std::nullopt;
  const Difference first = first_difference(without_revision(here), without_revision(there));
  return Error{ErrorCode::other_game,
               std::string(first.field == "name" ? "it is of another game"
                                                 : "it is of another build of the game") +
                   ": " + first.field + " is " + first.left + " here and " + first.right +
                   " there"};
}

}  // namespace actionnet
