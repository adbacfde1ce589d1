#pragma once

// The faults that `derive` has put into the probed reference. See derive/faults.py.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "obligations/probe/recording.hpp"
#include "runner/judging/packet_rules.hpp"

namespace actionnet::kit {

struct Fault {
  std::string key;
  std::string clause;
  std::string place;
  probe::Number probe = 0;
  bool is_obligation = false;
  probe::Number then_probe = probe::no_probe;
  bool shows_state = false;
  bool is_choice = false;

  std::string layer() const { return clause.substr(0, clause.find('.')); }
  /// Of a choice: whether a port still has it in a case that begins with that operation. A choice
  /// that is filed under `tuning` or `links` is one that the policy settles.
  bool is_open_in(std::string_view op) const { return !(has_policy(op) && has_policy(clause)); }
  /// It was written from the clause's text, and not derived from the code.
  bool is_misreading() const { return key.starts_with(clause + " | "); }
};
using Faults = std::vector<Fault>;

/// Those of them that the specification allows.
Faults choices_among(const Faults& faults);

/// It also prepares the probes. Throws InputError.
Faults read_faults(const std::filesystem::path& path);

/// A sentence for a vector that shows it.
std::string purpose_of(const Fault& fault);

}  // namespace actionnet::kit
