#include "obligations/tool/ledger.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include "adapter/json.hpp"
#include "io/files.hpp"
#include "runner/vectors/clauses.hpp"

namespace actionnet::kit {
namespace {

namespace fs = std::filesystem;

std::vector<toml::table> tables_in(const fs::path& folder) {
  std::vector<toml::table> tables;
  if (!fs::is_directory(folder)) return tables;
  for (const fs::path& path : files_under(folder, ".toml")) {
    try {
      tables.push_back(toml::parse(read_text(path)));
    } catch (const toml::parse_error& problem) {
      throw InputError(fmt::format("{}:{}: {}", path.string(), problem.source().begin.line,
                                   problem.description()));
    }
  }
  return tables;
}

}  // namespace

std::string toml_quoted(const std::string& text) { return dump(text); }

TextsByKey read_witnesses(const fs::path& folder) {
  TextsByKey witnesses;
  for (const toml::table& table : tables_in(folder)) {
    for (const auto& [clause, listed] : table) {
      if (!listed.is_table()) throw InputError(folder.string() + ": a list has no clause");
      for (const auto& [key, id] : *listed.as_table()) {
        witnesses[std::string(key.str())] = id.value_or("");
      }
    }
  }
  return witnesses;
}

void write_witnesses(const fs::path& folder, const Faults& faults, const TextsByKey& witnesses,
                     bool (*is_listed)(const Fault&)) {
  std::map<std::string, std::string> lines;  // By clause.
  for (const Fault& fault : faults) {
    const auto found = witnesses.find(fault.key);
    if (found == witnesses.end() || !is_listed(fault)) continue;
    lines[fault.clause] +=
        fmt::format("{} = {}\n", toml_quoted(fault.key), toml_quoted(found->second));
  }
  std::map<std::string, std::string> files;  // By layer.
  for (const Clause& clause : all_clauses()) {
    if (!lines.contains(clause.id)) continue;
    files[clause.id.substr(0, clause.id.find('.'))] +=
        fmt::format("\n[{}]\n{}", toml_quoted(clause.id), lines[clause.id]);
  }
  for (const auto& [layer, text] : files) {
    write_text(
        folder / (layer + ".toml"),
        "# Each obligation, and a case that shows it. `ci/obligations list` writes this.\n" + text);
  }
}

TextsByKey read_reasons(const fs::path& folder) {
  TextsByKey reasons;
  for (const toml::table& table : tables_in(folder)) {
    const toml::array* entries = table["unreachable"].as_array();
    for (size_t i = 0; entries != nullptr && i < entries->size(); ++i) {
      const auto entry = table["unreachable"][i];
      const std::string reason = entry["reason"].value_or("");
      if (reason.empty() || !entry["obligations"].is_array()) {
        throw InputError(folder.string() + ": each entry needs a reason and its obligations");
      }
      for (const toml::node& key : *entry["obligations"].as_array()) {
        reasons[key.value_or("")] = reason;
      }
    }
  }
  return reasons;
}

}  // namespace actionnet::kit
