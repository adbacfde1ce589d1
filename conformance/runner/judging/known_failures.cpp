#include "runner/judging/known_failures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "io/file_kind.hpp"
#include "io/files.hpp"

namespace actionnet::kit {

std::set<std::string> KnownFailures::cases() const {
  std::set<std::string> all;
  for (const Line& line : lines) all.insert(line.cases.begin(), line.cases.end());
  return all;
}

KnownFailures read_known_failures(const std::filesystem::path& path, const Suite& suite) {
  std::set<std::string> ids;
  for (const Case& one : suite.cases) ids.insert(one.id);

  KnownFailures known;
  const std::string text = read_text(path);
  for (const std::string_view line : lines_of(text)) {
    std::vector<std::string>& found =
        known.lines.emplace_back(KnownFailures::Line{std::string(line)}).cases;
    const size_t comment = ids.contains(std::string(trimmed(line))) ? line.size() : line.find(" #");
    const std::string pattern(trimmed(line.substr(0, comment)));
    if (pattern.empty() || pattern.starts_with('#')) continue;
    if (ids.contains(pattern)) {
      found.push_back(pattern);
    } else {
      std::copy_if(ids.begin(), ids.end(), std::back_inserter(found),
                   [&](const std::string& id) { return matches(pattern, id); });
    }
    if (found.empty()) {
      throw InputError(
          fmt::format("{}:{}: no case is called \"{}\"; correct the line or remove it, unless the "
                      "list is for other vectors",
                      path.string(), known.lines.size(), printable(pattern)));
    }
  }
  return known;
}

std::string updated_text(const KnownFailures& known, const Report& report) {
  std::set<std::string> failing = known.cases();
  for (const Outcome& outcome : report.outcomes) {
    failing.erase(outcome.tested->id);
    if (outcome.verdict != Verdict::passed) failing.insert(outcome.tested->id);
  }
  std::string text = known.lines.empty() ? fmt::format("{}\n", failure_list_heading) : "";
  std::set<std::string> unlisted = failing;
  const auto is_failing = [&](const std::string& id) { return failing.contains(id); };
  for (const auto& [line, cases] : known.lines) {
    if (!std::all_of(cases.begin(), cases.end(), is_failing)) continue;
    text += line + "\n";
    for (const std::string& id : cases) unlisted.erase(id);
  }
  for (const std::string& id : unlisted) text += id + "\n";
  return text;
}

}  // namespace actionnet::kit
