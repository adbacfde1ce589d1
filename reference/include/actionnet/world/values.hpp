#pragma once

// [rollback.state] The values of a game's variables. Only nonzero values are stored, so a large
// level adds no cost here, and a state can be read without its game.

#include <cstdint>
#include <tuple>
#include <vector>

#include "actionnet/world/schema.hpp"

namespace actionnet {

struct ValueKey {
  Scope scope{};
  uint32_t holder = 0;  ///< 0 for a world variable; otherwise a seat or a body's id.
  uint16_t variable = 0;

  friend bool operator==(const ValueKey&, const ValueKey&) = default;
  friend bool operator<(const ValueKey& a, const ValueKey& b) {
    return std::tie(a.scope, a.holder, a.variable) < std::tie(b.scope, b.holder, b.variable);
  }
  static constexpr auto fields() {
    return field_list(Field{"scope", &ValueKey::scope}, Field{"holder", &ValueKey::holder},
                      Field{"variable", &ValueKey::variable});
  }
};

struct Value {
  ValueKey key;
  int32_t value = 0;

  friend bool operator==(const Value&, const Value&) = default;
  static constexpr auto fields() {
    return field_list(Field{"key", &Value::key}, Field{"value", &Value::value});
  }
};

/// Sorted by key.
using Values = std::vector<Value>;

int32_t read_variable(const Values& values, ValueKey key);
void write_variable(Values& values, ValueKey key, int32_t value);

void initialise_holder(Values& values, const Schema& schema, Scope scope, uint32_t holder);
void remove_holder(Values& values, Scope scope, uint32_t holder);

}  // namespace actionnet
