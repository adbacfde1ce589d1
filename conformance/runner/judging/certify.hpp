#pragma once

#include <cstddef>
#include <functional>
#include <set>
#include <string>

#include "runner/judging/outcome.hpp"
#include "runner/judging/selection.hpp"
#include "runner/ports/oracle.hpp"
#include "runner/ports/port.hpp"
#include "runner/vectors/suite.hpp"

namespace actionnet::kit {

/// Says hello. Throws PortError.
PortIdentity greet(Port& port);

/// Throws PortError if the port claims a layer that the specification lacks. A misspelt layer would
/// otherwise go untested.
void check_claimed_layers(const PortIdentity& identity);

/// The core layers that the suite has, and whichever optional ones the port claims.
std::vector<std::string> default_layers(const Suite& suite, const PortIdentity& identity);

struct Trial {
  Selection selection;
  std::set<std::string> known_failures;
  size_t max_failures = SIZE_MAX;  ///< Unsupported cases and known failures are not counted.
  Oracle oracle{Games{}};          ///< Gives the expected states, to narrow a mismatch.
  /// Called after each case, if set.
  std::function<void(const Outcome& latest, size_t done, size_t total)> progress;
};

/// The report points into `suite`. Throws InputError for a filter that matches nothing.
Report certify(const Suite& suite, Port& port, const PortIdentity& identity, const Trial& trial);

}  // namespace actionnet::kit
