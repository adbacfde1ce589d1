#include "obligations/tool/commands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "actionnet/rooms/room_game.hpp"
#include "adapter/layers.hpp"
#include "fuzzer/variation/answering.hpp"
#include "fuzzer/variation/operation_forms.hpp"
#include "io/files.hpp"
#include "io/text.hpp"
#include "obligations/tool/search.hpp"
#include "obligations/tool/searched_vectors.hpp"
#include "obligations/tool/signing.hpp"
#include "obligations/tool/survey.hpp"
#include "obligations/tool/workers.hpp"

namespace actionnet::kit {
namespace {

namespace fs = std::filesystem;

// What looking through the suite for one fault's witness may cost, in units of 10 ns.
constexpr uint64_t a_quick_look = 1'000'000;
constexpr uint64_t a_longer_look = 15'000'000;

bool is_chosen(const Fault& fault, const ObligationOptions& options) {
  return options.only.empty() || std::ranges::any_of(options.only, [&](const std::string& part) {
           return fault.clause.starts_with(part) || fault.key.starts_with(part) ||
                  fault.place.starts_with(part);
         });
}

// The committed lists have only obligations. The rest, and what a search has just found, is in a
// journal beside the build. Each is only a hint until it has been confirmed.
fs::path journal_of(const ObligationOptions& options) { return options.probed / "witnesses.tsv"; }

TextsByKey hints_for(const ObligationOptions& options) {
  TextsByKey hints = read_witnesses(options.lists() / "shown");
  std::ifstream journal(journal_of(options));
  for (std::string key, id; std::getline(journal, key, '\t') && std::getline(journal, id);) {
    hints[key] = id;
  }
  std::erase_if(hints, [](const auto& hint) { return hint.second.empty(); });
  return hints;
}

// An empty id says that no case shows it.
std::string journal_line(const Fault& fault, const std::string& id) {
  return fault.key + '\t' + id + '\n';
}

// A file has one case: a request on each line, as a port gets them.
Script requests_in(const fs::path& path) {
  Script requests;
  const std::string text = read_text(path);
  for (const std::string_view line : lines_of(text)) {
    if (trimmed(line).empty()) continue;
    std::string complaint;
    const std::optional<Json> json = parse_json(line, &complaint);
    if (!json) throw InputError(fmt::format("{}: {}", path.string(), complaint));
    requests.push_back(step_from_json(*json));
  }
  return requests;
}

void try_written_case(Search& search, const fs::path& path) {
  const Script requests = requests_in(path);
  size_t rank = 0;
  for (const Step& step : requests) {
    rank = std::max(rank, layer_rank(step.op.substr(0, step.op.find('.'))));
    if (const Game* game = game_in(step.args)) {
      if (room_game_of(*game) != nullptr) rank = std::max(rank, layer_rank("rooms"));
      if (game->schema().name == "soccer") rank = std::max(rank, layer_rank("games"));
    }
  }
  if (rank == known_layers().size()) {
    throw InputError(path.string() + ": an operation has no layer");
  }
  const std::string layer(known_layers()[rank].name);
  // These use the operations of an earlier layer.
  std::vector<std::string> layers{layer};
  if (layer == "world") layers.emplace_back("rollback");
  if (layer == "shapes") layers.emplace_back("joints");
  if (layer == "shapes" || layer == "joints") layers.emplace_back("character");
  if (std::ranges::none_of(layers,
                           [&](const auto& one) { return search.try_written(requests, one); })) {
    fmt::print(
        "{}: the specification does not settle these requests' answers; see "
        "fuzzer/variation/\n",
        path.string());
  }
}

struct Tally {
  size_t shown = 0;
  size_t explained = 0;
  size_t open = 0;
};

// Prints those that have neither a case nor a reason, in the form that a list of reasons takes.
bool print_account(const Faults& faults, const TextsByKey& witnesses, const TextsByKey& reasons,
                   const ObligationOptions& options) {
  std::map<size_t, Tally> tallies;
  std::set<std::string> keys;
  size_t complaints = 0;
  for (const Fault& fault : faults) {
    keys.insert(fault.key);
    if (!is_chosen(fault, options) || fault.is_choice ||
        !(fault.is_obligation || options.with_extras)) {
      continue;
    }
    Tally& tally = tallies[layer_rank(fault.layer())];
    const bool is_shown = witnesses.contains(fault.key);
    ++(is_shown ? tally.shown : reasons.contains(fault.key) ? tally.explained : tally.open);
    if (is_shown != reasons.contains(fault.key)) continue;
    ++complaints;
    fmt::print(
        "  {},  # {} {}{}\n", toml_quoted(fault.key), fault.clause, fault.place,
        is_shown ? ": remove its reason, since " + witnesses.at(fault.key) + " shows it" : "");
  }
  for (const auto& [key, reason] : reasons) {
    if (keys.contains(key) || !options.only.empty()) continue;
    ++complaints;
    fmt::print("  {},  # Remove its reason, since it is no obligation.\n", toml_quoted(key));
  }
  constexpr std::string_view row = "  {:<10}{:>12}{:>14}{:>10}\n";
  fmt::print(row, "layer", "with a case", "with a reason", "neither");
  for (const auto& [rank, tally] : tallies) {
    fmt::print(row, rank < known_layers().size() ? known_layers()[rank].name : "no clause",
               tally.shown, tally.explained, tally.open);
  }
  return complaints == 0;
}

// Whether the search could have made it today.
bool is_settled(const Case& tested) {
  Script requests = script_of(tested);
  for (size_t i = fixed_steps_of(requests); i < requests.size(); ++i) requests[i].packet_rules = {};
  const std::optional<Script> again = answered(std::move(requests), tested.layer);
  return again && hash_of_steps({.steps = StepList(*again)}) == hash_of_steps(tested);
}

// Prints each case that a right port might fail, and gives their ids.
std::set<std::string> unfair_cases(const Suite& suite, const Faults& faults, Survey& survey,
                                   const ObligationOptions& options) {
  std::set<std::string> ids;
  for (const Case& tested : suite.cases) {
    if (!options.only.empty() || !was_searched_for(tested) || is_settled(tested)) continue;
    fmt::print("{} asks for what the specification does not settle\n", tested.id);
    ids.insert(tested.id);
  }
  for (const Fault& choice : choices_among(faults)) {
    if (!is_chosen(choice, options)) continue;
    for (const Case* tested : survey.cases_against(choice)) {
      fmt::print("{} forbids the choice {}\n", tested->id, choice.key);
      ids.insert(tested->id);
    }
  }
  return ids;
}

}  // namespace

bool check_obligations(const ObligationOptions& options) {
  const Faults faults = read_faults(options.probed / "faults.json");
  const Suite suite = load_suite(options.vectors());
  const TextsByKey listed = read_witnesses(options.lists() / "shown");
  Survey survey(suite, faults);
  TextsByKey witnesses;
  for (const Fault& fault : faults) {
    const auto found = listed.find(fault.key);
    if (found == listed.end() || !fault.is_obligation || !is_chosen(fault, options)) continue;
    if (survey.confirmed(fault, found->second) != nullptr) witnesses.insert(*found);
  }
  if (!unfair_cases(suite, faults, survey, options).empty()) return false;
  const bool is_accounted =
      print_account(faults, witnesses, read_reasons(options.lists() / "unreachable"), options);
  fmt::print("{}\n", is_accounted ? "Every obligation has a case that shows it, or a reason."
                                  : "Run `ci/obligations list` to look for cases that show these. "
                                    "docs/obligations.md says what to do with the rest.");
  return is_accounted;
}

bool list_obligations(const ObligationOptions& options) {
  const Faults faults = read_faults(options.probed / "faults.json");
  const Suite suite = load_suite(options.vectors());
  const TextsByKey reasons = read_reasons(options.lists() / "unreachable");
  TextsByKey witnesses = hints_for(options);
  Survey survey(suite, faults);
  if (const auto ids = unfair_cases(suite, faults, survey, options); !ids.empty()) {
    if (options.prunes) remove_searched_cases(options.vectors(), ids);
    fmt::print("{}\n", options.prunes ? "Those that were searched for are removed. List again."
                                      : "To remove those that were searched for, add --prune.");
    return false;
  }
  const std::string found = joined_output(faults.size(), [&](size_t index) -> std::string {
    const Fault& fault = faults[index];
    if (!is_chosen(fault, options) || fault.is_choice ||
        !(fault.is_obligation || options.with_extras)) {
      return {};
    }
    const Case* witness = survey.confirmed(fault, witnesses[fault.key]);
    if (witness == nullptr) {
      const bool is_open = fault.is_obligation && !reasons.contains(fault.key);
      const uint64_t usual = is_open ? a_longer_look : a_quick_look;
      witness =
          survey.witness_of(fault, options.is_thorough && fault.is_obligation ? UINT64_MAX : usual);
    } else if (lateness_of(witness->layer, fault) > 0) {
      const Case* other = survey.witness_of(fault, a_quick_look);
      if (other != nullptr && lateness_of(other->layer, fault) == 0) witness = other;
    }
    return journal_line(fault, witness != nullptr ? witness->id : "");
  });
  std::ofstream(journal_of(options), std::ios::app) << found;
  witnesses = hints_for(options);
  write_witnesses(options.lists() / "shown", faults, witnesses,
                  [](const Fault& fault) { return fault.is_obligation; });
  return print_account(faults, witnesses, reasons, options);
}

bool sign_faults(const ObligationOptions& options) {
  const Faults faults = read_faults(options.probed / "faults.json");
  const Signatures signatures =
      signatures_of(faults, hints_for(options), load_suite(options.vectors()));
  write_text(options.root / "conformance/obligations/fault-signatures.txt",
             format_signatures(signatures));
  fmt::print("Wrote {}. Build the kit again.\n", count_of(signatures.faults.size(), "signature"));
  return true;
}

bool search_for_vectors(const ObligationOptions& options) {
  const Faults faults = read_faults(options.probed / "faults.json");
  const Suite suite = load_suite(options.vectors());
  const TextsByKey reasons = read_reasons(options.lists() / "unreachable");
  TextsByKey hints = hints_for(options);
  std::map<std::string, const Case*> cases;
  for (const Case& tested : suite.cases) cases[tested.id] = &tested;
  std::vector<const Fault*> wanted;
  for (const Fault& fault : faults) {
    const auto hinted = cases.find(hints[fault.key]);
    const bool is_shown = hinted != cases.end() && lateness_of(hinted->second->layer, fault) == 0;
    if (is_chosen(fault, options) && !is_shown && !reasons.contains(fault.key) &&
        !fault.is_choice && (fault.is_obligation || options.with_extras)) {
      wanted.push_back(&fault);
    }
  }

  size_t added = 0;
  const auto keep = [&](const Witness& witness, const Fault& fault) {
    ++added;
    return add_searched_case(options.vectors(), witness, fault);
  };
  const auto on_shown = [&](const Fault& fault, const std::string& id) {
    std::ofstream(journal_of(options), std::ios::app) << journal_line(fault, id);
    hints[fault.key] = id;
    fmt::print("{} shows {}\n", id, fault.key);
    std::fflush(stdout);
  };
  Search search(wanted, faults, options.seed, keep, on_shown);
  search.accepts_other_layers = options.accepts_other_layers;
  for (const Fault* fault : wanted) {
    const auto hinted = cases.find(hints[fault->key]);
    if (hinted != cases.end()) search.note_shown(*fault, hinted->second->layer);
  }
  const auto by_layer = [](const Fault* fault) { return layer_rank(fault->layer()); };
  const size_t last = wanted.empty() ? 0 : by_layer(std::ranges::max(wanted, {}, by_layer));
  for (const Case& tested : suite.cases) {
    const bool is_of_use = layer_rank(tested.layer) <= last || options.accepts_other_layers ||
                           (tested.layer == "tuning" && last >= layer_rank("net"));
    if (is_of_use && options.seconds > 0) search.add_seed(script_of(tested), tested.layer);
  }
  for (const std::string& path : options.written) try_written_case(search, path);
  search.run_until(std::chrono::steady_clock::now() + std::chrono::seconds(options.seconds));
  for (const Fault* fault : wanted) {
    if (fault->is_obligation && hints[fault->key].empty()) {
      fmt::print("No case shows {}\n", fault->key);
    }
  }
  fmt::print("It looked for {}, ran {}, and added {}. Now run `ci/obligations list`.\n",
             count_of(wanted.size(), "fault"), count_of(search.runs(), "case"),
             count_of(added, "vector"));
  return true;
}

}  // namespace actionnet::kit
