#include <ostream>

#include "cli/commands/commands.hpp"
#include "io/files.hpp"
#include "runner/reports/certificate_table.hpp"

namespace actionnet::kit {

Exit table_command(const TableOptions& options, const Games& /*games*/, Console& console) {
  const CertificateTable table = read_table({options.reports.begin(), options.reports.end()});
  console.out << table_as_text(table);
  if (!options.html.empty()) write_text(options.html, table_as_html(table));
  return table.passed ? Exit::passed : Exit::failed;
}

}  // namespace actionnet::kit
