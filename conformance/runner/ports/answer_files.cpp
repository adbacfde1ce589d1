#include "runner/ports/answer_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "io/files.hpp"
#include "io/text.hpp"
#include "runner/judging/mismatch.hpp"

namespace actionnet::kit {
namespace {

// Other ids stay below it, and stamps within an int32.
constexpr int64_t first_stamp = 2'000'000'000 - (1 << 28);

// A request's id is its place in the suite, so answers fit only that suite. The id of a second
// hello, which comes from the digest, says which it was.
int64_t stamp_of(const Suite& suite) {
  return first_stamp + std::stoll(suite.digest.substr(0, 7), nullptr, 16);
}

bool are_alike(const Reply& a, const Reply& b) {
  return !first_mismatch(a.answer, b.answer) && !first_mismatch(b.answer, a.answer);
}

const Case* case_with_request(const Suite& suite, int64_t id) {
  const auto after = std::ranges::upper_bound(suite.cases, id, {}, &Case::first_request);
  return after == suite.cases.begin() || id >= suite.end_request ? nullptr : &*std::prev(after);
}

}  // namespace

size_t write_requests(const Suite& suite, const std::vector<const Case*>& cases,
                      std::ostream& out) {
  out << hello_request() << "\n" << hello_request(stamp_of(suite)) << "\n";
  size_t lines = 2;
  for (const Case* tested : cases) {
    int64_t id = tested->first_request;
    for (const Step& step : tested->steps) out << request_line(id++, step.op, step.args) << "\n";
    lines += tested->steps.size();
  }
  return lines;
}

FilePort::FilePort(const std::vector<std::filesystem::path>& answer_files, const Suite& suite)
    : suite_(suite), paths_(answer_files) {
  for (size_t file = 0; file < paths_.size(); ++file) read_file(file);
  for (Run& run : runs_) {
    std::ranges::sort(run.ids);
    run.ids.erase(std::unique(run.ids.begin(), run.ids.end()), run.ids.end());
  }
  refuse_a_run_that_stopped_short();
}

void FilePort::read_file(size_t file) {
  Line line{.file = file};
  int64_t last_id = 0;
  for (const std::string_view text : lines_of(texts_.emplace_back(read_text(paths_[file])))) {
    line = {text, file, line.number + 1};
    const ParsedLine parsed = parse_line(text);
    const int64_t id = parsed.id.value_or(0);
    if (id < hello_id) continue;
    // A device's log may have other objects with an id.
    if (parsed.reply.delivery != Delivery::answered) {
      garbled_.emplace(id, parsed.reply);
      continue;
    }
    const bool is_stamp = id >= first_stamp && parsed.reply.answer.ok.contains("layers");
    if (is_stamp && id != stamp_of(suite_)) {
      throw InputError(fmt::format(
          "{}: these are answers to other vectors, such as another version's; write the requests "
          "again",
          paths_[file].string()));
    }
    // Some device logs have each line twice.
    if (last_id == 0 || (id == hello_id && last_id != hello_id)) runs_.push_back({place_of(line)});
    last_id = id;
    keep(is_stamp ? hello_id : id, line);
    if (id != hello_id && !is_stamp) runs_.back().ids.push_back(id);
  }
  if (last_id == 0 && paths_.size() > 1) {
    throw InputError(fmt::format("{}: it holds no answer, so that run of the port proves nothing",
                                 paths_[file].string()));
  }
}

void FilePort::keep(int64_t id, const Line& line) {
  const auto [kept, is_new] = lines_.emplace(id, line);
  if (is_new || kept->second.text == line.text ||
      are_alike(parse_line(kept->second.text).reply, parse_line(line.text).reply)) {
    return;
  }
  const Case* tested = case_with_request(suite_, id);
  throw InputError(fmt::format(
      "{} and {} {}; judge the answers of one build at a time", place_of(kept->second),
      place_of(line),
      id == hello_id ? "are the hellos of different builds"
                     : fmt::format("give different answers to the request {}{}", id,
                                   tested != nullptr ? ", of the case " + tested->id : "")));
}

// Two builds may have the same hello, and nothing says which run is the newer. So a run must not
// pass on what a longer one answered in its place.
void FilePort::refuse_a_run_that_stopped_short() const {
  std::map<int64_t, const Run*> longest;  // Of the runs that answer an id.
  const Run* longest_of_all = nullptr;
  const auto take_if_longer = [](const Run*& best, const Run& run) {
    if (best == nullptr || best->ids.size() < run.ids.size()) best = &run;
  };
  for (const Run& run : runs_) {
    take_if_longer(longest_of_all, run);
    for (const int64_t id : run.ids) take_if_longer(longest[id], run);
  }
  for (const Run& run : runs_) {
    const auto is_outdone = [&](int64_t id) { return longest[id]->ids.size() > run.ids.size(); };
    const Run& other = run.ids.empty() ? *longest_of_all : *longest[run.ids.front()];
    if (other.ids.empty() || !std::ranges::all_of(run.ids, is_outdone)) continue;
    throw InputError(fmt::format(
        "the run that begins at {} stopped after {}, and the one at {} answers the same requests "
        "and more. They may be of different builds; judge the newer by itself",
        run.place, count_of(run.ids.size(), "answer"), other.place));
  }
}

std::string FilePort::place_of(const Line& line) const {
  return fmt::format("{}:{}", paths_[line.file].string(), line.number);
}

Reply FilePort::ask(int64_t id, const std::string& line) {
  if (const auto found = lines_.find(id); found != lines_.end()) {
    return parse_line(found->second.text).reply;
  }
  if (const auto found = garbled_.find(id); found != garbled_.end()) return found->second;
  // A port that starts again has none of a case's worlds, so it is asked the whole case.
  if (const Case* tested = case_with_request(suite_, id)) {
    unanswered_cases_.push_back(tested);
  } else {
    unanswered_lines_.push_back(line);
  }
  return {
      Delivery::missing, {}, fmt::format("the answers have no readable line with the id {}", id)};
}

size_t FilePort::write_unanswered(std::ostream& out) const {
  const size_t lines = write_requests(suite_, unanswered_cases_, out);
  for (const std::string& line : unanswered_lines_) out << line << "\n";
  return lines + unanswered_lines_.size();
}

}  // namespace actionnet::kit
