#pragma once

// What a run of the suite found.

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "actionnet/world/difference.hpp"
#include "runner/diagnosis/excerpt.hpp"
#include "runner/diagnosis/signatures.hpp"
#include "runner/ports/port.hpp"
#include "runner/trace/trace_line.hpp"
#include "runner/vectors/suite.hpp"

namespace actionnet::kit {

enum class Verdict : uint8_t { passed, failed, unsupported, crashed, timed_out, not_run };
constexpr std::array<std::string_view, 6> names_of(Verdict /*tag*/) {
  return {"passed", "failed", "unsupported", "crashed", "timed_out", "not_run"};
}

struct BothStates {
  State expected;
  State actual;
  std::vector<Difference> differences;
  BodyNames names;
};

/// The first stage whose answer differs, and the first body or pair that differs in that answer.
struct DifferingStage {
  std::string op;
  RecordId record;
};

/// The fewest requests that are known to make the port fail.
struct Reproduction {
  Excerpt excerpt;
  /// Empty if they are `steps_up_to` the excerpt, which would take much memory for a long case.
  std::vector<std::string> requests;
  std::optional<TraceFilter> filter;  ///< Selects `trace`, if the reference was traced.
  std::vector<std::string> trace;     ///< A few lines.
  size_t trace_start = 0;             ///< How many lines come before those.
  size_t trace_length = 0;            ///< Of all the lines.
};

/// Why a case did not pass. Whatever does not apply is empty.
struct Finding {
  std::string clause;
  std::string request;
  std::string given;  ///< The packets in it, decoded.
  std::optional<uint32_t> tick;
  BodyId body{};
  std::string field;
  std::string expected;
  std::string actual;
  std::string stage;  ///< The first stage of the tick that differs, and how.
  std::string note;
  std::string standard_error;
  std::shared_ptr<const BothStates> states;
  std::optional<Symptom> symptom;  ///< Of a wrong answer, a crash or a timeout.
  std::string fingerprint;         ///< Of a wrong answer or a crash.
  std::optional<DifferingStage> differing_stage;
  std::optional<Reproduction> reproduction;
};

struct Outcome {
  const Case* tested = nullptr;
  Verdict verdict = Verdict::passed;
  bool known_failure = false;  ///< The known-failures file lists it.
  Finding finding;
};

/// Whether the outcome is what CI was told to expect.
inline bool is_as_expected(const Outcome& outcome) {
  return (outcome.verdict == Verdict::passed) != outcome.known_failure;
}

/// Each with its schema hash, or "none".
std::string games_of(const PortIdentity& port);

/// A catalogued mistake that gives the port's very answers.
struct Recognition {
  std::string mistake;
  std::string says;  ///< What gives these results, and what the clause asks for.
  std::string how;   ///< It comes about.
  std::vector<std::string> cases;
};

/// Which mistake it is, and on how much evidence.
std::string evidence_of(const Recognition& recognition);

/// The clause that is most likely at fault.
struct Suspect {
  std::string clause;
  /// What the port has missed, if its answers are exactly those of a known misreading.
  std::string missed;
};

struct Report {
  PortIdentity port;
  std::string digest;
  std::vector<std::string> layers;
  std::vector<Outcome> outcomes;
  size_t left_out = 0;      ///< Cases of those layers that a filter or a shard left out.
  std::string ended_early;  ///< Why, if it did.
  std::vector<Recognition> recognised;
  std::optional<Suspect> suspect;
  std::string other_vectors;  ///< The folder, if one was named in place of the suite.
  /// The words of this run's command before and after a filter, to rerun one case.
  std::vector<std::string> rerun_before;
  std::vector<std::string> rerun_after;
  std::vector<std::string> suite_layers;  ///< All that the vectors have, whether run or not.
  /// The first words of an `ask` command that has this run's vectors and oracle.
  std::vector<std::string> ask_command;
  std::vector<std::string> port_command;  ///< Empty unless the kit started the port.
};

struct VerdictCounts {
  std::array<size_t, names_of(Verdict{}).size()> counts{};
  size_t total = 0;
  size_t known_failures = 0;
  size_t unexpected_passes = 0;

  size_t of(Verdict verdict) const { return counts[raw(verdict)]; }
};

/// Of one layer, or of all.
VerdictCounts tally(const Report& report, std::string_view layer = {});

/// It passed every case of the layers.
bool is_certified(const Report& report);

/// Nothing happened that should fail a CI job; a shard, or known failures, can be this.
bool is_success(const Report& report);

/// " Not run: rooms, tuning.", or empty if all were.
std::string layers_not_run(const std::vector<std::string>& run, std::vector<std::string> all);

/// One sentence: certified, or why not.
std::string conclusion_of(const Report& report);

/// Outcomes that have one verdict and point to one clause.
struct Cause {
  std::string title;
  std::vector<const Outcome*> outcomes;
};

/// Of everything that was not as expected: the suspect first, and then the lowest layer and the
/// earliest clause.
std::vector<Cause> causes_of(const Report& report);

/// The few outcomes to show in full. Later failures mostly follow from the first, and a wall of
/// them would hide it.
std::set<const Outcome*> highlights_of(const std::vector<Cause>& causes);

/// Labelled lines that explain one outcome, as every report shows them.
std::vector<std::pair<std::string, std::string>> explanation_of(const Outcome& outcome,
                                                                const Report& report);

std::string rerun_command(const Outcome& outcome, const Report& report);

/// The body's name in the scenario or the game, or empty.
std::string name_in(const BodyNames& names, BodyId body);
std::string name_of_body(const Outcome& outcome);

}  // namespace actionnet::kit
