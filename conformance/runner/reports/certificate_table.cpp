#include "runner/reports/certificate_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "actionnet/internal/world/codec.hpp"
#include "actionnet/transport/file_lock.hpp"
#include "adapter/json.hpp"
#include "io/file_kind.hpp"
#include "io/files.hpp"
#include "io/text.hpp"
#include "runner/embedded.hpp"
#include "runner/reports/reports.hpp"
#include "runner/vectors/clauses.hpp"

namespace actionnet::kit {
namespace {

using Cell = CertificateTable::Cell;

std::string label_from(const Json& json) {
  if (json.is_null()) return "";
  return printable(json.is_string() ? json.get<std::string>() : dump(json), 120);
}

Json read_report(const std::filesystem::path& path) {
  if (!std::filesystem::is_other(path) && kind_of_file(path) == FileKind::nothing) return {};
  Json report = parse_json(read_text(path)).value_or(Json{});
  if (int64_t format = 0; from_json(member(report, "format"), format) && format != report_format) {
    throw InputError(path.string() + ": " + about_another_format(format, report_format));
  }
  if (!member(report, "certified").is_boolean() || !member(report, "layers").is_object()) {
    throw InputError(fmt::format("{}: this is not a report of `certify --json`", path.string()));
  }
  return report;
}

std::vector<std::string> keys_in(const std::vector<Json>& reports, const char* part) {
  std::vector<std::string> keys;
  for (const Json& report : reports) {
    if (!member(report, part).is_object()) continue;
    for (const auto& item : member(report, part).items()) {
      if (std::count(keys.begin(), keys.end(), item.key()) == 0) keys.push_back(item.key());
    }
  }
  return keys;
}

Cell layer_cell(const Json& counts) {
  if (counts.is_null()) return {"-"};
  const auto count = [&](const char* key) {
    uint32_t number = 0;
    from_json(member(counts, key), number);
    return size_t{number};
  };
  const size_t all = count("passed") + count("failed") + count("unsupported");
  if (all == count("passed")) return {std::to_string(all)};
  return {fmt::format("{}/{}", count("passed"), all), true};
}

std::string port_in(const Json& report) {
  if (report.is_null()) return "no report: it was not built, or did not start";
  const Json& port = member(report, "port");
  return label_from(member(port, "name")) + ", " + label_from(member(port, "platform"));
}

// What a report is evidence of.
struct Coverage {
  std::string digest;
  std::vector<std::string> layers;
  size_t cases = 0;

  friend bool operator==(const Coverage&, const Coverage&) = default;
};

Coverage coverage_of(const Json& report) {
  Coverage coverage{label_from(member(member(report, "suite"), "digest"))};
  for (const auto& layer : member(report, "layers").items()) {
    uint32_t passed = 0;
    from_json(member(layer.value(), "passed"), passed);
    if (passed > 0) coverage.layers.push_back(label_from(layer.key()));
    coverage.cases += passed;
  }
  std::ranges::sort(coverage.layers, {},
                    [](const std::string& layer) { return std::pair(layer_rank(layer), layer); });
  return coverage;
}

std::string in_words(const Coverage& coverage) {
  return fmt::format("{} of {}", count_of(coverage.cases, "case"),
                     fmt::join(coverage.layers, ", "));
}

// Empty if the reports prove the same thing.
std::string how_they_differ(const CertificateTable& table, const std::vector<Json>& reports) {
  const Coverage first = coverage_of(reports.front());
  std::map<std::string, size_t> first_rows;  // By the port's name.
  for (size_t i = 0; i < reports.size(); ++i) {
    const Coverage own = coverage_of(reports[i]);
    const std::string& name = table.rows[i].name;
    if (own.digest != first.digest) {
      return fmt::format("not on the same vectors: {} has the digest {}, and {} has {}",
                         table.rows[0].name, first.digest, name, own.digest);
    }
    if (own != first) {
      return fmt::format("not for the same cases: {} has {}, and {} has {}", table.rows[0].name,
                         in_words(first), name, in_words(own));
    }
    const auto said = [&](size_t row, const char* key) {
      return label_from(member(member(reports[row], "port"), key));
    };
    const size_t namesake = first_rows.emplace(said(i, "name"), i).first->second;
    if (said(namesake, "version") != said(i, "version")) {
      return fmt::format("not for the same version of {}: {} has {}, and {} has {}",
                         said(i, "name"), table.rows[namesake].name, said(namesake, "version"),
                         name, said(i, "version"));
    }
  }
  return "";
}

std::string what_is_certified(const std::vector<Json>& reports) {
  const Coverage coverage = coverage_of(reports.front());
  const Json& suite = member(reports.front(), "suite");
  const std::string folder = label_from(member(suite, "folder"));
  std::vector<std::string> all_layers;
  from_json(member(suite, "layers"), all_layers);
  return fmt::format("Certified: {0} of {0}, for {1}, on the vectors {2}with the digest {3}.{4}",
                     reports.size(), in_words(coverage), folder.empty() ? "" : "in " + folder + " ",
                     coverage.digest, layers_not_run(coverage.layers, all_layers));
}

void conclude(CertificateTable& table, const std::vector<Json>& reports) {
  std::vector<std::string> failed;
  for (size_t i = 0; i < reports.size(); ++i) {
    if (member(reports[i], "certified") != true || coverage_of(reports[i]).cases == 0) {
      failed.push_back(table.rows[i].name);
    }
  }
  if (!failed.empty()) {
    table.conclusion = fmt::format("Not certified: {}.", fmt::join(failed, ", "));
  } else if (const std::string difference = how_they_differ(table, reports); !difference.empty()) {
    table.conclusion = fmt::format("Not alike. Each is certified, but {}.", difference);
  } else {
    table.passed = true;
    table.conclusion = what_is_certified(reports);
  }
}

void refuse_repeats(const std::vector<std::filesystem::path>& reports) {
  std::set<std::filesystem::path> seen;
  for (const std::filesystem::path& report : reports) {
    if (seen.insert(resolved_path(report)).second) continue;
    throw InputError(fmt::format("{}: this report is named twice", report.string()));
  }
}

}  // namespace

CertificateTable read_table(const std::vector<std::filesystem::path>& reports) {
  refuse_repeats(reports);
  std::vector<Json> read(reports.size());
  std::transform(reports.begin(), reports.end(), read.begin(), read_report);
  std::vector<std::string> layers = keys_in(read, "layers");
  std::stable_sort(layers.begin(), layers.end(),
                   [](const auto& a, const auto& b) { return layer_rank(a) < layer_rank(b); });
  const std::vector<std::string> notes = keys_in(read, "notes");

  CertificateTable table;
  for (const auto& keys : {layers, notes}) {
    for (const std::string& key : keys) table.columns.push_back(label_from(key));
  }
  for (size_t i = 0; i < reports.size(); ++i) {
    // CI often keeps each job's report.json in a folder of its own.
    const auto is_namesake = [&](const auto& other) { return other.stem() == reports[i].stem(); };
    const bool is_unique = std::count_if(reports.begin(), reports.end(), is_namesake) == 1;
    CertificateTable::Row row{label_from((is_unique ? reports[i].stem() : reports[i]).string()),
                              port_in(read[i])};
    for (const auto& layer : layers) {
      row.cells.push_back(layer_cell(member(member(read[i], "layers"), layer)));
    }
    for (const auto& note : notes) {
      row.cells.push_back({label_from(member(member(read[i], "notes"), note))});
    }
    table.rows.push_back(std::move(row));
  }
  conclude(table, read);
  return table;
}

std::string table_as_text(const CertificateTable& table) {
  std::vector<CertificateTable::Row> rows{{"", "port"}};
  for (const std::string& column : table.columns) rows[0].cells.push_back({column});
  rows.insert(rows.end(), table.rows.begin(), table.rows.end());
  size_t name_width = 0;
  std::vector<size_t> widths(table.columns.size());
  for (const auto& [name, port, cells] : rows) {
    name_width = std::max(name_width, name.size());
    for (size_t i = 0; i < cells.size(); ++i) widths[i] = std::max(widths[i], cells[i].text.size());
  }
  std::string out;
  for (const auto& [name, port, cells] : rows) {
    out += fmt::format("  {:<{}}", name, name_width);
    for (size_t i = 0; i < cells.size(); ++i) {
      out += fmt::format("  {:>{}}", cells[i].text, widths[i]);
    }
    out += "  " + port + "\n";
  }
  return out + "\n" + table.conclusion + "\n";
}

std::string table_as_html(const CertificateTable& table) {
  std::string columns;
  for (const std::string& column : table.columns) columns += "<th>" + escaped(column) + "</th>";
  std::string rows;
  for (const auto& [name, port, cells] : table.rows) {
    rows += fmt::format("<tr><th>{}<small>{}</small></th>", escaped(name), escaped(port));
    for (const auto& [text, is_bad] : cells) {
      rows += fmt::format("<td{}>{}</td>", is_bad ? " class=\"bad\"" : "", escaped(text));
    }
    rows += "</tr>\n";
  }
  return fmt::format(fmt::runtime(embedded_files().at("table.html")),
                     fmt::arg("palette", embedded_files().at("palette.css")),
                     fmt::arg("style", embedded_files().at("page.css")),
                     fmt::arg("own_style", embedded_files().at("table.css")),
                     fmt::arg("status", table.passed ? "good" : "bad"),
                     fmt::arg("conclusion", escaped(table.conclusion)),
                     fmt::arg("columns", columns), fmt::arg("rows", rows));
}

}  // namespace actionnet::kit
