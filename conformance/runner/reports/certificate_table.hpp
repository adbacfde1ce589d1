#pragma once

// Several runs of `certify` side by side.

#include <filesystem>
#include <string>
#include <vector>

namespace actionnet::kit {

struct CertificateTable {
  struct Cell {
    std::string text;
    bool is_bad = false;
  };
  struct Row {
    std::string name;
    std::string port;  ///< With its platform.
    std::vector<Cell> cells;
  };

  std::vector<std::string> columns;  ///< The layers, and then the keys of any notes.
  std::vector<Row> rows;
  bool passed = false;
  std::string conclusion;
};

/// From JSON reports, each named by its file. One that is missing is a row that failed, since that
/// is what a port that cannot start leaves. Throws InputError for any other kind of file.
CertificateTable read_table(const std::vector<std::filesystem::path>& reports);

std::string table_as_text(const CertificateTable& table);
std::string table_as_html(const CertificateTable& table);

}  // namespace actionnet::kit
