#include <algorithm>

#include "actionnet/internal/world/solver.hpp"
#include "declarations.hpp"

namespace actionnet {
namespace {

Error mistaken(const std::string& message) { return {ErrorCode::out_of_range, message}; }

int64_t most_bytes_in(const FieldDef& field) {
  constexpr std::array<int64_t, 5> fixed{4, 2, 2, 8, 7};
  const bool has_length = field.type == FieldType::text || field.type == FieldType::bytes;
  return fixed[raw(field.type)] + (has_length ? field.high : 0);
}

Refusal check_field(const FieldDef& field) {
  RangeCheck check;
  check.between("type", raw(field.type), 0, raw(FieldType::moment));
  if (field.type != FieldType::integer) {
    const bool has_length = field.type <= FieldType::bytes;
    check.between("high", field.high, has_length ? 1 : 0, has_length ? limits::message_bytes : 0,
                  has_length ? "as the most bytes" : "for this type");
  }
  check.between("low", field.low, field.type == FieldType::integer ? INT32_MIN : 0, field.high);
  return check.refusal();
}

Refusal check_message_def(const MessageDef& message) {
  if (Refusal refusal = check_list("field", message.values, limits::message_fields, check_field)) {
    return refusal;
  }
  int64_t bytes = 0;
  for (const FieldDef& field : message.values) bytes += most_bytes_in(field);
  RangeCheck check;
  check.between("sender", raw(message.sender), 0, raw(Sender::anyone));
  check.between("delivery", raw(message.delivery), 0, raw(Delivery::ordered));
  check.between("per_second", message.per_second, 1, UINT8_MAX);
  check.between("its greatest size", bytes, 0, limits::message_bytes, "in bytes");
  return check.refusal();
}

Refusal check_item(const ItemDef& item) {
  RangeCheck check;
  check.between("stack", item.stack, 1, limits::stack);
  return check.refusal();
}

bool has_scope(const Schema& schema, size_t variable, Scope scope) {
  return variable < schema.variables.size() && schema.variables[variable].scope == scope;
}

Refusal check_audience(const Schema& schema, const AudienceDef& listed) {
  const auto [subject, number, audience] = listed;
  if (subject == Subject::variable && number < schema.variables.size()) {
    const Scope scope = schema.variables[number].scope;
    if (audience == Audience::server || (audience == Audience::owner && scope != Scope::world) ||
        (audience == Audience::opener && scope == Scope::body)) {
      return std::nullopt;
    }
    return mistaken("variable \"" + schema.variables[number].name +
                    "\": it can be kept to the server, or unless it is the world's to its owner");
  }
  const bool is_declared = subject == Subject::blueprint
                               ? find_blueprint(schema, BlueprintId{number}) != nullptr
                               : subject == Subject::effect && number < schema.effects.size();
  if (is_declared && audience < Audience::opener) return std::nullopt;
  return mistaken("an audience is given to something that is not declared, or cannot have it");
}

Refusal check_audiences(const Schema& schema) {
  const AudienceDef* last = nullptr;
  for (const AudienceDef& listed : schema.audiences) {
    if (Refusal refusal = check_audience(schema, listed)) return refusal;
    if (last != nullptr && !(*last < listed)) return mistaken("the audiences are out of order");
    last = &listed;
  }
  return std::nullopt;
}

Refusal check_choices(const Schema& schema) {
  if (schema.choices.size() > limits::choices) return mistaken("a game has at most 16 choices");
  for (const auto [variable, options] : schema.choices) {
    if (!has_scope(schema, variable, Scope::player)) {
      return mistaken("a choice is a player's variable");
    }
    if (audience_of(schema, Subject::variable, variable) != Audience::nearby) {
      return mistaken("the choice \"" + schema.variables[variable].name +
                      "\" cannot be hidden, since the roster has it; send a secret in a message");
    }
    if (options == 0) {
      return mistaken("the choice \"" + schema.variables[variable].name + "\" needs an option");
    }
  }
  return std::nullopt;
}

// [rooms.slots]
Refusal check_slot_variables(const Schema& schema) {
  const int32_t count =
      schema.room.slots == 0 ? 0 : limits::open_inventories + 1 + 2 * schema.room.slots;
  for (int32_t i = 0; i < count; ++i) {
    const bool is_players = i < limits::open_inventories;
    const size_t variable = schema.room.first + i;
    if (!has_scope(schema, variable, is_players ? Scope::player : Scope::body) ||
        schema.variables[variable].initial != 0 ||
        audience_of(schema, Subject::variable, variable) !=
            (is_players ? Audience::owner : Audience::opener)) {
      return mistaken("slots are declared with add_inventories, which declares their variables");
    }
  }
  return std::nullopt;
}

}  // namespace

Refusal check_room_schema(const Schema& schema) {
  RangeCheck check;
  check.between("radius", schema.room.radius, 0, limits::sight);
  check.between("margin", schema.room.margin, 0, limits::sight);
  check.between("reach", schema.room.reach, 0, limits::sight);
  check.between("slots", schema.room.slots, 0, limits::slots);
  for (const Refusal& refusal :
       {check.refusal(), check_audiences(schema), check_choices(schema),
        check_list("message", schema.messages, limits::messages, check_message_def),
        check_list("item", schema.items, limits::declarations, check_item),
        check_slot_variables(schema)}) {
    if (refusal) return refusal;
  }
  return std::nullopt;
}

// [rooms.schema]
Audience audience_of(const Schema& schema, Subject subject, size_t number) {
  const AudienceDef wanted{subject, static_cast<uint16_t>(number)};
  const auto found = std::partition_point(schema.audiences.begin(), schema.audiences.end(),
                                          [&](const AudienceDef& one) { return one < wanted; });
  return found != schema.audiences.end() && !(wanted < *found) ? found->audience : Audience::nearby;
}

// [rooms.schema]
bool hides_bodies(const Schema& schema) {
  return schema.room.radius != 0 ||
         std::any_of(schema.audiences.begin(), schema.audiences.end(), [](const AudienceDef& one) {
           return one.subject == Subject::blueprint && one.audience > Audience::everyone;
         });
}

// [rooms.schema]
bool hides_anything(const Schema& schema) {
  for (const Solver* solver : schema.solvers) {
    for (const Section* section : solver->sections()) {
      if (section->hides_records()) return true;
    }
  }
  return schema.room.radius != 0 ||
         std::any_of(schema.audiences.begin(), schema.audiences.end(),
                     [](const AudienceDef& one) { return one.audience > Audience::everyone; });
}

}  // namespace actionnet
