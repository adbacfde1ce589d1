#pragma once

// Makes a case of some requests: it adds the reference's answers, as far as the specification
// requires them of every port.

#include <optional>
#include <string_view>

#include "fuzzer/port/script.hpp"

namespace actionnet::kit {

/// Whether the specification gives each request a meaning, judged by the reference's answers. The
/// requests must pass `may_be_asked`.
bool are_meaningful(const Script& requests, const std::vector<Answer>& answers);

/// A step that has rules for its packets keeps them. Nothing if a right port of that layer could
/// answer otherwise.
std::optional<Script> with_answers(Script requests, std::vector<Answer> answers,
                                   std::string_view layer);

/// All of that, with `may_be_asked` first.
std::optional<Script> answered(Script requests, std::string_view layer);

/// How many steps must stay as they are, since a script has made them right under every policy.
size_t fixed_steps_of(const Script& script);

/// The same conversation under the reference's policy, in `tuning`, or under none, in `net`.
/// Nothing if it has no such counterpart.
std::optional<Script> under_policy(Script script);
std::optional<Script> under_no_policy(Script script);

/// The request that reads what this step wrote, if it is a step that writes.
std::optional<Step> reading_of(const Step& step);

}  // namespace actionnet::kit
