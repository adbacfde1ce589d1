#pragma once

// How the reports show a Reproduction. Each text is empty if it does not apply.

#include <string>

#include "runner/judging/outcome.hpp"

namespace actionnet::kit {

/// Which body or pair differs first, and in which stage.
std::string differing_record(const Outcome& outcome);

/// A few lines of the reference's trace, and how many more there are.
std::string trace_excerpt(const Outcome& outcome);

/// One shell line that pipes the requests into the port, or prints them if it has no command.
std::string reproduce_command(const Outcome& outcome, const Report& report);

/// The `ask` command that gives the reference's answers to them, and all of that trace.
std::string reference_command(const Outcome& outcome, const Report& report);

/// All of those, and the requests in full. The outcome must have a reproduction.
Json reproduction_json(const Outcome& outcome, const Report& report);

}  // namespace actionnet::kit
