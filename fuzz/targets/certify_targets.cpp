// The two things that `certify` takes from outside: vector files, and a port's replies.

#include <set>

#include "io/files.hpp"
#include "io/text.hpp"
#include "runner/judging/certify.hpp"
#include "runner/reports/reports.hpp"
#include "runner/vectors/clauses.hpp"
#include "targets/properties.hpp"
#include "targets/seeds.hpp"
#include "targets/text_inputs.hpp"

namespace actionnet::kit::targets {
namespace {

constexpr size_t most_certify_bytes = 6000;

void expect_safe_reports(const Report& report) {
  expect_printable(text_report(report));
  expect(parse_json(json_report(report)).has_value(), "the JSON report is JSON");
  for (const std::string& markup : {html_report(report), junit_report(report)}) {
    expect(markup.find("<script") == std::string::npos, "outside text stays text in a report");
    expect(printable_lines(markup) == markup, "a report has only characters that XML allows");
  }
}

Report certify_all(const Suite& suite, Port& port) {
  static const Oracle oracle;
  return certify(suite, port, greet(port), {.selection = {suite.layers}, .oracle = oracle});
}

// Each case alone, for the first that uses each operation and is small enough.
std::vector<VectorFile> small_golden_files() {
  std::vector<VectorFile> files;
  std::map<std::string, int> uses;
  for (const auto& layer : known_layers()) {
    for (const Case& golden : golden_vectors(std::string(layer.name)).cases) {
      Group group{golden.id, "A seed.", golden.group->clauses, {StepList()}, golden.group->names};
      bool is_news = false;
      size_t bytes = 400;
      for (const Step& step : golden.steps) {
        if ((bytes += dump(step_to_json(step)).size()) > most_certify_bytes - 1000) break;
        group.cases[0].push_back(step);
        is_news |= ++uses[step.op] <= 2;
      }
      if (is_news) files.push_back({golden.layer, {group}});
    }
  }
  return files;
}

// It may ask for as much work as it likes, and a slow run finds nothing.
bool asks_too_much(const Json& json) {
  int32_t count = 0;
  return (from_json(member(json, "count"), count) && count > 300) ||
         (json.is_structured() && std::any_of(json.begin(), json.end(), asks_too_much));
}

void run_vectors(const Bytes& text) {
  const ScratchFile scratch(text);
  try {
    const VectorFile file = read_vector_file(scratch.path);
    const std::string formatted = format_vector_file(file);
    write_text(scratch.path, formatted);
    expect(format_vector_file(read_vector_file(scratch.path)) == formatted,
           "a vector file survives being written again");
    if (asks_too_much(*parse_json(formatted))) return;
    const Suite suite = suite_of({{scratch.path, file}});
    expect_safe_reports(certify_all(suite, *reference_port()));
  } catch (const InputError& problem) {
    expect_printable(problem.what());
  }
}

Bytes mutate_vectors(Rng& rng, const Bytes& input, const Change& change) {
  return bytes_of(changed_json(rng, text_of(input), change));
}

std::vector<Bytes> vector_seeds() {
  std::vector<Bytes> seeds;
  for (const VectorFile& file : small_golden_files()) {
    seeds.push_back(bytes_of(dump(*parse_json(format_vector_file(file)))));
  }
  return seeds;
}

// Gives its lines in order, whatever it is asked; when they run out, it has crashed.
class ScriptedPort : public Port {
 public:
  explicit ScriptedPort(std::span<const std::string_view> lines) : lines_(lines) {}

  Reply ask(int64_t /*id*/, const std::string& /*line*/) override {
    while (!lines_.empty()) {
      const ParsedLine parsed = parse_line(lines_.front());
      lines_ = lines_.subspan(1);
      if (parsed.id) return parsed.reply;
    }
    return {Delivery::crashed, {}, "it ended"};
  }

 private:
  std::span<const std::string_view> lines_;
};

// The first line is a vector file that is left as it is, so that a finding outlives the suite. The
// rest are the port's.
void run_replies(const Bytes& input) {
  const std::string text = text_of(input);
  const std::vector<std::string_view> lines = lines_of(text);
  if (lines.empty()) return;
  const ScratchFile scratch(bytes_of(lines.front()));
  ScriptedPort port(std::span<const std::string_view>(lines).subspan(1));
  try {
    const Suite suite = suite_of({{scratch.path, read_vector_file(scratch.path)}});
    expect_safe_reports(certify_all(suite, port));
  } catch (const InputError& problem) {
    expect_printable(problem.what());
  } catch (const PortError& problem) {
    expect_printable(problem.what());
  }
}

Bytes mutate_replies(Rng& rng, const Bytes& input, const Change& change) {
  const std::string text = text_of(input);
  const std::vector<std::string_view> lines = lines_of(text);
  if (lines.size() < 2) return input;
  const std::string_view line = lines[rng.between(1, narrow(std::ssize(lines)) - 1)];
  return bytes_of(std::string(text).replace(line.data() - text.data(), line.size(),
                                            changed_json(rng, std::string(line), change)));
}

// The reference, with the hashes of one reply wrong, so that it is asked to narrow them too.
class RecordedPort : public Port {
 public:
  explicit RecordedPort(int64_t wrong_id) : wrong_id_(wrong_id) {}
  std::string transcript;

  Reply ask(int64_t id, const std::string& line) override {
    std::string reply = adapter_.reply_to(line);
    if (const size_t hash = reply.rfind(R"("hash":")"); id == wrong_id_ && hash < reply.size()) {
      reply.replace(hash + 8, 8, "00000000");
    }
    transcript += reply + "\n";
    return parse_line(reply).reply;
  }

 private:
  int64_t wrong_id_;
  Adapter adapter_;
};

std::vector<Bytes> reply_seeds() {
  std::vector<Bytes> seeds;
  for (const VectorFile& file : small_golden_files()) {
    const Suite suite = suite_of({{"seed", file}});
    RecordedPort port(suite.end_request - 1);
    certify_all(suite, port);
    seeds.push_back(bytes_of(dump(*parse_json(format_vector_file(file))) + "\n" + port.transcript));
  }
  return seeds;
}

}  // namespace

Target vectors_target() {
  return {"vectors", most_certify_bytes, run_vectors, mutate_vectors, vector_seeds};
}

Target reply_target() {
  return {"reply", 6 * most_certify_bytes, run_replies, mutate_replies, reply_seeds};
}

}  // namespace actionnet::kit::targets
