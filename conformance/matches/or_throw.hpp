#pragma once

#include <utility>

#include "actionnet/base/error.hpp"
#include "io/text.hpp"
#include "runner/ports/port.hpp"

namespace actionnet::kit {

/// Throws PortError if the network is at fault, and InputError if the user is.
template <class T>
T or_throw(Result<T> result) {
  if (result) return std::move(*result);
  const std::string message = printable(result.error().message, 1000);
  if (result.error().code == ErrorCode::network) throw PortError(message);
  throw InputError(message);
}

}  // namespace actionnet::kit
