#pragma once

#include <string>

#include "adapter/json.hpp"

namespace actionnet::kit {

using FormTest = bool (*)(const Json&);

template <class T>
bool has_form_of(const Json& json) {
  T value{};
  return from_json(json, value);
}

/// The path of the first part that makes `json` fail the test, such as "bodies[0].postion". It is
/// empty if that is the whole.
std::string wrong_part_of(Json json, FormTest has_form);

}  // namespace actionnet::kit
