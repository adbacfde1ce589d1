#include "adapter/wrong_part.hpp"

#include <iterator>
#include <numeric>

namespace actionnet::kit {
namespace {

Json first_items_of(Json list, ptrdiff_t count) {
  list.erase(std::next(list.begin(), count), list.end());
  return list;
}

}  // namespace

// A list may have any length and a record may lack any field. So the wrong item is the last of the
// fewest first items that fail, and the readers need not keep track of where they are.
std::string wrong_part_of(Json json, FormTest has_form) {
  std::string path;
  for (Json* part = &json; part->is_structured() && !part->empty();) {
    const Json whole = *part;
    const auto passes_with = [&](ptrdiff_t count) {
      *part = first_items_of(whole, count);
      return has_form(json);
    };
    // A command or a shape has one key, and cannot do without it.
    if (!passes_with(0) && !(whole.is_object() && whole.size() == 1)) break;
    ptrdiff_t passing = 0;
    for (ptrdiff_t failing = std::ssize(whole); failing - passing > 1;) {
      const ptrdiff_t middle = std::midpoint(passing, failing);
      (passes_with(middle) ? passing : failing) = middle;
    }
    *part = first_items_of(whole, passing + 1);
    const auto last = std::prev(part->end());
    path += whole.is_array() ? "[" + std::to_string(passing) + "]"
                             : (path.empty() ? "" : ".") + last.key();
    part = &*last;
  }
  return path;
}

}  // namespace actionnet::kit
