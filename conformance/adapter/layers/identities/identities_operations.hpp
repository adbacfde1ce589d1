#pragma once

#include "adapter/json.hpp"

namespace actionnet::kit {

struct Owner {
  Identity identity{};
  PublicKey key;

  static constexpr auto fields() {
    return field_list(Field{"identity", &Owner::identity}, Field{"key", &Owner::key});
  }
};

}  // namespace actionnet::kit
