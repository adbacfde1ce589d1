#include "runner/vectors/clauses.hpp"

#include <algorithm>

#include "io/text.hpp"
#include "runner/embedded.hpp"

namespace actionnet::kit {
namespace {

// A clause runs from a heading "### `id` Title" to the next heading.
void read_clauses(const std::string& file, std::string_view markdown,
                  std::vector<Clause>& clauses) {
  constexpr std::string_view opening = "### `";
  bool inside = false;
  for (const std::string_view line : lines_of(markdown)) {
    if (line.starts_with('#')) inside = line.starts_with(opening);
    if (!inside) continue;
    if (line.starts_with(opening)) {
      const size_t end = line.find('`', opening.size());
      clauses.push_back({std::string(line.substr(opening.size(), end - opening.size())),
                         std::string(trimmed(line.substr(end + 1))), "", file});
    } else if (!line.empty() || !clauses.back().text.empty()) {
      clauses.back().text.append(line).push_back('\n');
    }
  }
}

}  // namespace

const std::vector<Clause>& all_clauses() {
  static const std::vector<Clause> clauses = [] {
    std::vector<Clause> found;
    for (const Layer& layer : known_layers()) {
      const std::string file = std::string(layer.name) + ".md";
      read_clauses(
          file, embedded_files().contains(file) ? embedded_files().at(file) : layer.chapter, found);
    }
    for (Clause& clause : found) clause.text.erase(clause.text.find_last_not_of('\n') + 1);
    return found;
  }();
  return clauses;
}

const Clause* find_clause(std::string_view id) {
  const std::vector<Clause>& clauses = all_clauses();
  const auto found = std::find_if(clauses.begin(), clauses.end(),
                                  [id](const Clause& clause) { return clause.id == id; });
  return found == clauses.end() ? nullptr : &*found;
}

const Clause* clause_named_like(std::string op) {
  std::ranges::replace(op, '_', '-');
  return find_clause(op);
}

}  // namespace actionnet::kit
