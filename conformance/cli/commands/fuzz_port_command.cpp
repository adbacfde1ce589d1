#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/commands/fuzz_commands.hpp"
#include "cli/commands/status_line.hpp"
#include "fuzzer/port/port_fuzzer.hpp"
#include "io/file_kind.hpp"
#include "io/files.hpp"
#include "io/text.hpp"
#include "matches/match_stats.hpp"
#include "matches/run_time.hpp"
#include "runner/diagnosis/reproduction_text.hpp"
#include "runner/judging/certify.hpp"
#include "runner/reports/reports.hpp"
#include "runner/vectors/clauses.hpp"

namespace actionnet::kit {
namespace {

bool lists(const std::vector<std::string>& names, std::string_view name) {
  return std::count(names.begin(), names.end(), name) > 0;
}

std::vector<std::string> layers_to_fuzz(const FuzzPortOptions& options, const PortIdentity& port) {
  if (options.layers.empty()) check_claimed_layers(port);
  std::vector<std::string> claimed;
  for (const Layer& layer : known_layers()) {
    if (lists(port.layers, layer.name)) claimed.emplace_back(layer.name);
  }
  if (claimed.empty()) {
    throw InputError("the port's hello lists none of the specification's layers");
  }
  for (const std::string& layer : options.layers) {
    if (lists(claimed, layer)) continue;
    throw InputError(fmt::format("--layer {}: the port does not claim that; it claims {}",
                                 printable(layer), fmt::join(claimed, ", ")));
  }
  std::erase_if(claimed, [&](const std::string& layer) {
    return !options.layers.empty() && !lists(options.layers, layer);
  });
  return claimed;
}

std::string in_words(const Extent& extent) {
  std::string words = count_of(extent.steps, "request");
  if (extent.bodies > 0) {
    words += fmt::format(", {} {}", extent.bodies, extent.bodies == 1 ? "body" : "bodies");
  }
  if (extent.ticks > 0) words += ", " + count_of(extent.ticks, "tick");
  return words;
}

// It never replaces an earlier finding. The same seed can give another under the same name, and
// then the case is renamed with its file, since no two cases of a folder may have one id.
std::filesystem::path save_finding(FuzzFinding& caught, const std::filesystem::path& folder) {
  const size_t name_start = caught.id.rfind('/') + 1;
  std::filesystem::path path =
      folder / caught.family->layer / (caught.id.substr(name_start) + ".json");
  if (kind_of_file(path) == FileKind::vector &&
      read_text(path) == format_vector_file(vector_of(caught))) {
    return path;
  }
  path = reserve_name(path);
  caught.id = caught.id.substr(0, name_start) + path.stem().string();
  write_text(path, format_vector_file(vector_of(caught)));
  return path;
}

class PortRun {
 public:
  PortRun(const FuzzPortOptions& options, const Games& games, Console& console)
      : options_(options),
        games_(games),
        console_(console),
        port_(options.command.empty()
                  ? reference_port(games)
                  : process_port(options.command, std::chrono::microseconds(options.timeout_us))),
        identity_(greet(*port_)),
        layers_(layers_to_fuzz(options, identity_)),
        seed_(seed_for(options.run)),
        suite_(load_suite(options.own_vectors)),
        examinee_(*port_),
        fuzzer_(examinee_, identity_, games, suite_, layers_, seed_),
        time_(options.run.duration_us.value_or(options.rounds > 0 ? 0 : usual_fuzzing_us)),
        status_(console) {
    fuzzer_.is_unfinished = options.is_unfinished;
  }

  bool run() {
    status_.say(fmt::format("Fuzzing {} with --seed {}.", identity_.name, seed_));
    while (!is_over()) {
      std::optional<FuzzFinding> caught = fuzzer_.take_turn();
      // Ctrl-C may have ended the port too.
      if (caught && !RunTime::is_interrupted()) follow_up(std::move(*caught));
      status_.update(time_.elapsed_us(), [this] { return progress(); });
    }
    status_.erase();
    console_.err << port_->finish() << std::flush;
    if (options_.is_unfinished && all_cases() == 0) {
      throw InputError("--unfinished: the port supports no case, so nothing was tried");
    }
    console_.out << (options_.run.json ? json_text(summary_json(), 1) : summary());
    return has_passed();
  }

 private:
  // Empty if it did all that it was asked to.
  std::string what_was_not_done() const {
    if (fuzzer_.rounds() < options_.rounds) {
      return fmt::format("it was stopped after {} of {}", fuzzer_.rounds(),
                         count_of(options_.rounds, "round"));
    }
    if (RunTime::is_interrupted() && options_.rounds == 0) {
      return "it was stopped before its time was up";
    }
    if (fuzzer_.rounds() == 0) return "it had no time for one whole round; add to --seconds";
    for (const std::string& layer : options_.layers) {
      if (tried_in(layer).cases == 0) return "it tried no case of " + layer;
    }
    return all_cases() == 0 ? "it tried no case" : "";
  }

  bool has_passed() const { return failures_.empty() && what_was_not_done().empty(); }

  bool is_over() const {
    return time_.is_over() || std::ssize(failures_) >= options_.max_failures ||
           !fuzzer_.has_more() || (options_.rounds > 0 && fuzzer_.rounds() >= options_.rounds);
  }

  void follow_up(FuzzFinding caught) {
    const double found_s = ratio(time_.elapsed_us(), second_us);
    const Extent before = extent_of(caught.failure.script);
    status_.say(fmt::format("{} It fails {}; shrinking.", minutes_and_seconds(time_.elapsed_us()),
                            caught.id));
    caught.failure = shrunk(caught.failure, examinee_, games_, RunTime::is_interrupted);
    const Extent after = extent_of(caught.failure.script);
    const std::filesystem::path path = save_finding(caught, options_.run.out);

    const Suite suite = suite_of({{path, vector_of(caught)}});
    const Report report = judged(suite);
    const bool is_fleeting = is_certified(report);
    // What is left to try after a failure that did not repeat: the whole case.
    Outcome whole{&suite.cases.front()};
    whole.finding.reproduction = Reproduction{{whole.tested->steps.size() - 1}};
    Json found = is_fleeting ? Json{{"case", caught.id},
                                    {"note", caught.failure.first_failure.words},
                                    {"reproduction", reproduction_json(whole, report)}}
                             : Json::parse(json_report(report))["failures"][0];
    found.update({{"seconds", found_s},
                  {"requests", after.steps},
                  {"bodies", after.bodies},
                  {"ticks", after.ticks},
                  {"file", path.string()}});
    failures_.push_back(found);
    if (options_.run.json) return;
    console_.out << (is_fleeting ? fleeting_text(caught, reproduce_command(whole, report))
                                 : causes_text(report))
                 << fmt::format("  found as  {}\n  shrunk to {}\n  saved as  {}\n\n",
                                in_words(before), in_words(after), path.string())
                 << std::flush;
  }

  Report judged(const Suite& suite) const {
    Report report =
        certify(suite, *port_, identity_, {.selection = {suite.layers}, .oracle = Oracle(games_)});
    report.rerun_before = {options_.run.program, "certify", "--vectors", options_.run.out};
    report.ask_command = {options_.run.program, "ask", "--vectors", options_.run.out};
    report.port_command = options_.command;
    report.rerun_after = options_.command;
    if (!options_.command.empty()) report.rerun_after.insert(report.rerun_after.begin(), "--");
    return report;
  }

  static std::string fleeting_text(const FuzzFinding& caught, const std::string& command) {
    return fmt::format(
        "The port failed {}: {}\nIt was right when asked again, so it is not deterministic, or "
        "keeps something between cases.\n\n  reproduce {}\n",
        caught.id, printable(caught.failure.first_failure.words, 600), command);
  }

  FuzzCounts tried_in(const std::string& layer) const {
    const auto found = fuzzer_.tried().find(layer);
    return found == fuzzer_.tried().end() ? FuzzCounts{} : found->second;
  }

  size_t all_cases() const {
    size_t cases = 0;
    for (const std::string& layer : layers_) cases += tried_in(layer).cases;
    return cases;
  }

  std::string progress() const {
    return fmt::format("{} round {}, {}, {}", minutes_and_seconds(time_.elapsed_us()),
                       fuzzer_.rounds() + 1, count_of(all_cases(), "case"),
                       count_of(failures_.size(), "failure"));
  }

  std::string summary() const {
    constexpr std::string_view row = "  {:<9}{:>10}{:>10}{:>10}\n";
    std::string text = fmt::format(
        "  port     {} {}\n  seed     {}, {} in {}\n\n", identity_.name, identity_.version, seed_,
        count_of(fuzzer_.rounds(), "whole round"), minutes_and_seconds(time_.elapsed_us()));
    text += fmt::format(row, "layer", "cases", "requests", "failures");
    for (const std::string& layer : layers_) {
      const FuzzCounts tried = tried_in(layer);
      text += fmt::format(row, layer, tried.cases, tried.requests, tried.failures);
      if (tried.unsupported == 0) continue;
      text += fmt::format("    and {} passed over as unsupported\n", tried.unsupported);
    }
    if (failures_.empty() && !has_passed()) {
      return text + fmt::format("\nNot a pass: {}. No case had failed.\n", what_was_not_done());
    }
    if (failures_.empty() && options_.command.empty()) {
      return text + fmt::format(
                        "\nNo port was tested: the reference agrees with itself on {}. Name a port "
                        "after --.\n",
                        count_of(all_cases(), "fresh case"));
    }
    const auto is_unsupported = [](const Json& one) {
      return member(one, "verdict") == "unsupported";
    };
    if (std::any_of(failures_.begin(), failures_.end(), is_unsupported)) {
      text += "\nTo pass over the operations that the port lacks, add --unfinished.\n";
    }
    return text + (failures_.empty() ? fmt::format("\nIt agrees with the reference on {}.\n",
                                                   count_of(all_cases(), "fresh case"))
                                     : fmt::format("\nIt differs from the reference: {}.\n",
                                                   count_of(failures_.size(), "failure")));
  }

  Json summary_json() const {
    Json json{{"port", port_json(identity_)},
              {"seed", to_json(Seed{seed_})},
              {"rounds", fuzzer_.rounds()},
              {"seconds", ratio(time_.elapsed_us(), second_us)},
              {"passed", has_passed()}};
    if (failures_.empty() && !has_passed()) json["unfinished"] = what_was_not_done();
    for (const std::string& layer : layers_) {
      const FuzzCounts tried = tried_in(layer);
      json["layers"][layer] = {{"cases", tried.cases},
                               {"requests", tried.requests},
                               {"failed", tried.failures},
                               {"unsupported", tried.unsupported}};
    }
    json["failures"] = failures_;
    return json;
  }

  const FuzzPortOptions& options_;
  const Games& games_;
  Console& console_;
  std::unique_ptr<Port> port_;
  PortIdentity identity_;
  std::vector<std::string> layers_;
  uint64_t seed_;
  Suite suite_;
  PortUnderTest examinee_;
  PortFuzzer fuzzer_;
  RunTime time_;
  StatusLine status_;
  Json failures_ = Json::array();
};

}  // namespace

Exit fuzz_port_command(const FuzzPortOptions& options, const Games& games, Console& console) {
  return PortRun(options, games, console).run() ? Exit::passed : Exit::failed;
}

}  // namespace actionnet::kit
