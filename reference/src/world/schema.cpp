#include "actionnet/world/schema.hpp"

#include <algorithm>
#include "actionnet/internal/physics/checks.hpp"
#include "actionnet/internal/world/section_table.hpp"
#include "actionnet/internal/world/solver.hpp"
#include "actionnet/world/difference.hpp"
#include "actionnet/world/text.hpp"
#include "declarations.hpp"
#include "world/rigid_body/blueprints.hpp"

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
  // A body with colliders is checked with them, by `check_extensions`.
  RangeCheck check = blueprint.colliders.empty() ? check_body(blueprint.body) : RangeCheck{};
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

// [shapes.blueprints]
Refusal check_extensions(const Schema& schema) {
  if (schema.settings.solver < least_revision_for(schema)) {
    return illegal("its blueprints need solver revision 2, and its settings ask for revision 1");
  }
  return check_list(
      "blueprint", schema.blueprints, limits::declarations, [&](const Blueprint& blueprint) {
        return is_extended(blueprint) ? check_blueprint(schema, blueprint) : Refusal{};
      });
}

Refusal check_solver(const Solver& solver, const Solvers& all) {
  if (solver.command_kind < SolverCommand::first_kind ||
      solver.command_kind >= GameCommand::first_kind) {
    return illegal("its command kind must be from 32 to 127");
  }
  if (std::count(all.begin(), all.end(), &solver) > 1) return illegal("it is listed twice");
  for (const Solver* other : all) {
    if (other == &solver) continue;
    if (other->name == solver.name) return illegal("another solver has the same name");
    if (other->command_kind == solver.command_kind) {
      return illegal("\"" + std::string(other->name) + "\" has the same command kind");
    }
  }
  return std::nullopt;
}

Refusal check_section_tags(const SectionTable& table) {
  std::set<std::string_view> tags;
  for (const Section* section : member_sections()) tags.insert(section->tag);
  for (const Section* section : table.all()) {
    if (section->rank < Section::last_rank) continue;
    const std::string named = "the section \"" + std::string(section->tag) + "\": ";
    if (section->tag.size() != 4) return illegal(named + "a tag has four letters");
    if (!tags.insert(section->tag).second) return illegal(named + "another section has that tag");
  }
  return std::nullopt;
}

Refusal check_solvers(const Schema& schema) {
  const Solvers& all = schema.solvers;
  if (all.empty()) return illegal("it needs a solver");
  if (std::count(all.begin(), all.end(), nullptr) > 0) return illegal("one of its solvers is null");
  for (const Solver* solver : all) {
    if (const Refusal refusal = check_solver(*solver, all)) {
      return illegal("the solver \"" + std::string(solver->name) + "\": " + refusal->message);
    }
  }
  const Features features = features_of(schema);
  if (!schema.blueprints.empty() && !features.has(rigid_body_solver())) {
    return illegal("it has blueprints, so its solvers must include rigid_body_solver()");
  }
  return check_section_tags(SectionTable(features));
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
  for (const Refusal& refusal : {check.refusal(), check_solvers(schema),
                                 check_each("blueprint", schema.blueprints, limits::declarations),
                                 check_each("button", schema.buttons, limits::buttons),
                                 check_each("axis", schema.axes, limits::axes),
                                 check_each("variable", schema.variables, limits::declarations),
                                 check_each("effect", schema.effects, limits::declarations),
                                 check_each("command", schema.commands, limits::game_commands),
                                 check_room_schema(schema), check_extensions(schema)}) {
    if (refusal) {
      return Error{refusal->code, "the game \"" + schema.name + "\": " + refusal->message};
    }
  }
  return std::nullopt;
}

// [rollback.replay]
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
