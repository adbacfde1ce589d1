#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <ostream>

#include "actionnet/transport/file_lock.hpp"
#include "cli/command_files.hpp"
#include "cli/commands/commands.hpp"
#include "io/files.hpp"
#include "io/text.hpp"
#include "runner/judging/certify.hpp"
#include "runner/judging/known_failures.hpp"
#include "runner/ports/answer_files.hpp"
#include "runner/reports/reports.hpp"

namespace actionnet::kit {
namespace {

namespace fs = std::filesystem;

void read_shard(std::string_view text, Selection& selection) {
  const auto read = [](std::string_view digits, size_t& number) {
    const auto [end, problem] =
        std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return problem == std::errc{} && end == digits.data() + digits.size();
  };
  const size_t slash = text.find('/');
  if (slash == std::string_view::npos || !read(text.substr(0, slash), selection.shard) ||
      !read(text.substr(slash + 1), selection.shards) || selection.shard < 1 ||
      selection.shard > selection.shards) {
    throw InputError(
        fmt::format("--shard {}: write I/N with I from 1 to N, such as 2/4", printable(text)));
  }
}

// Its layers are those named, or else all that the suite has.
Selection selection_of(const CertifyOptions& options, const Suite& suite) {
  Selection selection{suite.layers, options.filters};
  for (const std::string& layer : options.layers) {
    if (std::count(suite.layers.begin(), suite.layers.end(), layer) == 0) {
      throw InputError(fmt::format("--layer {}: the vectors have no such layer; they have {}",
                                   printable(layer), fmt::join(suite.layers, ", ")));
    }
  }
  std::erase_if(selection.layers, [&](const std::string& layer) {
    return !options.layers.empty() &&
           std::count(options.layers.begin(), options.layers.end(), layer) == 0;
  });
  if (!options.shard.empty()) read_shard(options.shard, selection);
  return selection;
}

void check_usage(const CertifyOptions& options) {
  if (!options.command.empty() && (!options.answers.empty() || !options.write_requests.empty())) {
    throw InputError(
        "--write-requests and --answers are for a port that is run elsewhere; leave out -- and the "
        "command");
  }
  // On the suite's own vectors, the reference has no use for one.
  if (!options.oracle.empty() && options.command.empty() && options.answers.empty() &&
      options.vectors.empty()) {
    throw InputError("--oracle is not the port that is certified; name that after --");
  }
}

// With no port named, the reference is certified, and passes. So a flag that has taken the port's
// name for its value must not go unnoticed.
void check_that_no_port_was_meant(const CertifyOptions& options,
                                  const std::vector<Output>& outputs) {
  if (!options.command.empty() || !options.answers.empty() || !options.write_requests.empty()) {
    return;
  }
  if (kind_of_file(options.save_failures) == FileKind::failure_list) {
    throw InputError(
        "--save-failures: with no port, the reference would pass and empty this list; name the "
        "port after --");
  }
  for (const Output& output : outputs) {
    if (output.path.empty() || fs::exists(output.path) ||
        extension_in(output.path) == extension_of(output.kind)) {
      continue;
    }
    throw InputError(fmt::format(
        "{} {}: if this is the port, name a file after the flag and the port after --. To report "
        "on the reference, end the name in {}",
        output.flag, printable(output.path), extension_of(output.kind)));
  }
}

auto progress_line(std::ostream& err) {
  using Clock = std::chrono::steady_clock;
  return [&err, shown = Clock::time_point{}, bad = size_t{0}](const Outcome& latest, size_t done,
                                                              size_t total) mutable {
    if (!is_as_expected(latest)) ++bad;
    if (done == total) {
      err << "\r\x1b[K" << std::flush;
    } else if (Clock::now() - shown > std::chrono::milliseconds(100)) {
      shown = Clock::now();
      err << fmt::format("\r\x1b[K{} of {}, {} not passing: {:.40}", done, total, bad,
                         latest.tested->id)
          << std::flush;
    }
  };
}

void add_rerun_words(const CertifyOptions& options, Report& report) {
  std::vector<std::string>& before = report.rerun_before = {options.program, "certify"};
  if (!options.vectors.empty()) before.insert(before.end(), {"--vectors", options.vectors});
  if (options.timeout_us != usual_timeout_us) {
    before.insert(before.end(),
                  {"--timeout", fmt::format("{}", static_cast<double>(options.timeout_us) / 1e6)});
  }
  if (!options.oracle.empty()) before.insert(before.end(), {"--oracle", options.oracle});
  report.ask_command = before;
  report.ask_command[1] = "ask";
  report.port_command = options.command;
  for (const std::string& file : options.answers) before.insert(before.end(), {"--answers", file});
  report.rerun_after = options.command;
  if (!options.command.empty()) report.rerun_after.insert(report.rerun_after.begin(), "--");
}

void write_reports(const CertifyOptions& options, const Report& report, Console& console) {
  const bool prints_json = options.json == "-";
  console.out << (prints_json ? json_report(report) : text_report(report)) << std::flush;
  if (!options.json.empty() && !prints_json) write_text(options.json, json_report(report));
  if (!options.junit.empty()) write_text(options.junit, junit_report(report));
  if (!options.html.empty()) write_text(options.html, html_report(report));
}

void save_requests(const std::string& file, const std::function<size_t(std::ostream&)>& write,
                   std::ostream& out) {
  size_t requests = 0;
  write_file(file, [&](std::ostream& stream) { requests = write(stream); });
  out << fmt::format("Wrote {} to {}. Have the port answer each line, then add --answers FILE.\n",
                     count_of(requests, "request"), file);
}

InputError nothing_selected() {
  return InputError("the selection holds no case; check --filter, --layer and --shard");
}

}  // namespace

CommandFiles files_of(const CertifyOptions& options) {
  const bool updates_list =
      !options.known_failures.empty() &&
      resolved_path(options.known_failures) == resolved_path(options.save_failures);
  CommandFiles files{
      {{"--save-failures", FileKind::failure_list, options.save_failures, false, updates_list},
       {"--write-requests", FileKind::requests, options.write_requests},
       {"--json", FileKind::json_report, options.json == "-" ? "" : options.json},
       {"--junit", FileKind::junit_report, options.junit},
       {"--html", FileKind::report_page, options.html}},
      options.answers};
  files.inputs.push_back(options.known_failures);
  files.inputs.insert(files.inputs.end(), options.command.begin(), options.command.end());
  check_that_no_port_was_meant(options, files.outputs);
  return files;
}

Exit certify_command(const CertifyOptions& options, const Games& games, Console& console) {
  check_usage(options);
  const Suite suite =
      load_suite(options.vectors.empty() ? options.own_vectors : fs::path(options.vectors));
  Trial trial{selection_of(options, suite)};
  if (options.answers.empty() && !options.write_requests.empty()) {
    const std::vector<const Case*> cases = select_cases(suite, trial.selection);
    if (cases.empty()) throw nothing_selected();
    save_requests(
        options.write_requests,
        [&](std::ostream& file) { return write_requests(suite, cases, file); }, console.out);
    return Exit::passed;
  }
  const KnownFailures known = options.known_failures.empty()
                                  ? KnownFailures{}
                                  : read_known_failures(options.known_failures, suite);
  trial.known_failures = known.cases();
  if (options.max_failures) trial.max_failures = static_cast<size_t>(*options.max_failures);
  trial.oracle = choose_oracle(options.oracle, games, options.timeout_us);
  if (console.shows_progress) trial.progress = progress_line(console.err);

  FilePort answers({options.answers.begin(), options.answers.end()}, suite);
  const std::unique_ptr<Port> live =
      options.command.empty()
          ? reference_port(games)
          : process_port(options.command, std::chrono::microseconds(options.timeout_us));
  Port& port = options.answers.empty() ? *live : answers;
  const PortIdentity identity = greet(port);
  if (options.layers.empty() && options.vectors.empty()) {
    check_claimed_layers(identity);
    trial.selection.layers = default_layers(suite, identity);
  }
  if (select_cases(suite, trial.selection).empty()) throw nothing_selected();

  Report report = certify(suite, port, identity, trial);
  console.err << port.finish() << std::flush;
  report.other_vectors = options.vectors;
  add_rerun_words(options, report);
  write_reports(options, report, console);
  if (!options.save_failures.empty()) {
    write_text(options.save_failures, updated_text(known, report));
  }
  if (!options.write_requests.empty() && answers.lacks_answers()) {
    save_requests(
        options.write_requests, [&](std::ostream& file) { return answers.write_unanswered(file); },
        options.json == "-" ? console.err : console.out);
  }
  return is_success(report) ? Exit::passed : Exit::failed;
}

}  // namespace actionnet::kit
