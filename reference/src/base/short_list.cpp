#include "actionnet/base/short_list.hpp"

#include <string>

#include "actionnet/base/panic.hpp"

namespace actionnet {

// Out of line, since the narrow phase fills such lists.
void overflow_a_short_list(size_t capacity) {
  panic("a list that holds " + std::to_string(capacity) + " was given another");
}

}  // namespace actionnet
