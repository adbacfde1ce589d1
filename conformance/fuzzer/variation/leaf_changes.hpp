#pragma once

// Changes to one number, name, text or run of bytes of an unfolded case.

#include "fuzzer/variation/variator.hpp"

namespace actionnet::kit {

/// `numbers` are all those of its case.
void change_number(const Part& number, const std::vector<Part>& numbers, Rng& rng);
/// Adds one amount to all the ticks of a case, or to its ids, peers, sequences or positions. The
/// case then usually stays on its boundary. False if it has none of these.
bool shift_some_numbers(const std::vector<Part>& numbers, Rng& rng);
/// A flag, a shape, the name of a choice, or a wrapped string. Anything else stays as it is.
void change_leaf(const Part& leaf, Rng& rng);

/// Adds many copies of one item after it, in which one number may count up.
void repeat_item(Json& list, ptrdiff_t index, Rng& rng);

/// Whether numbers with this key say which body, peer or tick is meant.
bool is_a_name(std::string_view key);
/// One of `numbers` that has the same meaning. Null if there is none.
const Json* number_like(const Part& number, const std::vector<Part>& numbers, Rng& rng);
/// The one whose key fewer of `numbers` have.
const Part& rarer_of(const Part& a, const Part& b, const std::vector<Part>& numbers);

}  // namespace actionnet::kit
