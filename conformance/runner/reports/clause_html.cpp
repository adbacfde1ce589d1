// A clause of the specification as HTML. Every character of it is escaped.

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "io/text.hpp"
#include "runner/reports/reports.hpp"

namespace actionnet::kit {
namespace {

using MarkdownLines = std::span<const std::string_view>;

// The line under a table's heading, such as "|---|--:|".
bool is_table_rule(std::string_view line) {
  return line.starts_with("|-") && line.find_first_not_of("|-: ") == std::string_view::npos;
}

// 0 unless a table begins at the first line.
size_t table_length(MarkdownLines lines) {
  if (lines.size() < 2 || !lines[0].starts_with('|') || !is_table_rule(lines[1])) return 0;
  size_t length = 2;
  while (length < lines.size() && lines[length].starts_with('|')) ++length;
  return length;
}

std::vector<std::string> cells_of(std::string_view row) {
  std::vector<std::string> cells;
  for (size_t i = 0; i < row.size(); ++i) {
    if (row[i] == '|') {
      cells.emplace_back();
    } else {
      cells.back() += row.substr(i).starts_with("\\|") ? row[++i] : row[i];
    }
  }
  if (trimmed(cells.back()).empty()) cells.pop_back();
  return cells;
}

// With `code` as code.
std::string cell_html(std::string_view text) {
  const size_t open = text.find('`');
  const size_t close = open == std::string_view::npos ? open : text.find('`', open + 1);
  if (close == std::string_view::npos) return escaped(text);
  return fmt::format("{}<code>{}</code>{}", escaped(text.substr(0, open)),
                     escaped(text.substr(open + 1, close - open - 1)),
                     cell_html(text.substr(close + 1)));
}

std::string row_html(std::string_view row, std::string_view element) {
  std::string html = "<tr>";
  for (const std::string& cell : cells_of(row)) {
    html += fmt::format("<{0}>{1}</{0}>", element, cell_html(trimmed(cell)));
  }
  return html + "</tr>";
}

std::string markdown_table_html(MarkdownLines lines) {
  std::string html = "<div class=\"wide\"><table>" + row_html(lines[0], "th");
  for (const std::string_view row : lines.subspan(2)) html += row_html(row, "td");
  return html + "</table></div>";
}

// Formulas depend on their indentation, so the text between tables keeps its layout.
std::string preformatted_html(std::string_view text) {
  const size_t first = text.find_first_not_of('\n');
  if (first == std::string_view::npos) return "";
  return "<pre>" + escaped(text.substr(first, text.find_last_not_of('\n') + 1 - first)) + "</pre>";
}

}  // namespace

std::string clause_html(std::string_view markdown) {
  const std::vector<std::string_view> lines = lines_of(markdown);
  std::string html;
  std::string text;
  for (MarkdownLines rest = lines; !rest.empty();) {
    const size_t length = table_length(rest);
    if (length == 0) {
      text.append(rest.front()).push_back('\n');
    } else {
      html += preformatted_html(text) + markdown_table_html(rest.first(length));
      text.clear();
    }
    rest = rest.subspan(std::max<size_t>(length, 1));
  }
  return "<div class=\"clause\">" + html + preformatted_html(text) + "</div>";
}

}  // namespace actionnet::kit
