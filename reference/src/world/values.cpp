// [rollback.state]

#include "actionnet/world/values.hpp"

#include <algorithm>

namespace actionnet {
namespace {

auto first_from(auto& values, ValueKey key) {
  return std::partition_point(values.begin(), values.end(),
                              [key](const Value& value) { return value.key < key; });
}

}  // namespace

int32_t read_variable(const Values& values, ValueKey key) {
  const auto found = first_from(values, key);
  return found != values.end() && found->key == key ? found->value : 0;
}

void write_variable(Values& values, ValueKey key, int32_t value) {
  const auto found = first_from(values, key);
  if (found == values.end() || found->key != key) {
    if (value != 0) values.insert(found, {key, value});
  } else if (value == 0) {
    values.erase(found);
  } else {
    found->value = value;
  }
}

void initialise_holder(Values& values, const Schema& schema, Scope scope, uint32_t holder) {
  for (size_t i = 0; i < schema.variables.size(); ++i) {
    const VariableDef& variable = schema.variables[i];
    if (variable.scope != scope) continue;
    write_variable(values, {scope, holder, static_cast<uint16_t>(i)}, variable.initial);
  }
}

void remove_holder(Values& values, Scope scope, uint32_t holder) {
  const auto first = first_from(values, {scope, holder});
  values.erase(first, std::find_if(first, values.end(), [&](const Value& value) {
                 return value.key.scope != scope || value.key.holder != holder;
               }));
}

}  // namespace actionnet
