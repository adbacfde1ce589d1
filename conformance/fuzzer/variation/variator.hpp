#pragma once

// Makes a new case by changing an unfolded one a little, or by adding a part of another.

#include <map>
#include <string>
#include <vector>

#include "adapter/json.hpp"
#include "generator/random/random_worlds.hpp"

namespace actionnet::kit {

/// One node of an unfolded case.
struct Part {
  Json* json = nullptr;
  std::string_view key;  ///< The nearest one above it.
  std::string_view op;   ///< Of its step.
  size_t argument = 0;
};

/// Every number that may be changed, in an order that depends only on the tree's shape.
std::vector<Part> numbers_in(Json& tree);
/// Every list whose length may be changed. The tree itself, which is the list of steps, is first.
std::vector<Part> lists_in(Json& tree);

/// See `shift_some_numbers`.
bool shift(Json& tree, Rng& rng);

class Variator {
 public:
  /// Keeps some of its steps and of the items of its lists, to add to other cases.
  void learn(Json tree, Rng& rng);

  /// Makes one change. The result may be a case that cannot be asked.
  void vary(Json& tree, Rng& rng) const;

 private:
  void vary_list(const Part& list, const std::string& side, const std::vector<Part>& numbers,
                 Rng& rng) const;
  void vary_other(const Part& part, const std::string& side, Rng& rng) const;
  const Json* donor(const std::string& kind, Rng& rng) const;

  struct Donors {
    std::vector<Json> kept;
    int32_t offered = 0;
  };
  std::map<std::string, Donors> donors_;  // By the kind of list or part that they suit.
};

}  // namespace actionnet::kit
