#pragma once

// Requests as people save and paste them.

#include <cstddef>
#include <iosfwd>
#include <optional>
#include <string>

#include "adapter/json.hpp"

namespace actionnet::kit {

/// Reads JSON objects, each on one line or on several. It skips a byte-order mark, and what comes
/// with an exchange that is copied from the specification: the fences, the arrow before a request,
/// and the answers.
class RequestReader {
 public:
  /// `source` names the stream in errors.
  RequestReader(std::istream& in, std::string source);

  /// Nothing at the end. It reads no further than the request's last brace. Throws InputError.
  std::optional<Json> next();

  /// The source and the line on which the latest request begins.
  std::string place() const;

 private:
  int take();
  std::string take_line(std::string start);
  std::string take_object();
  bool find_request();
  [[noreturn]] void refuse(const std::string& why) const;

  std::streambuf& in_;
  std::string source_;
  size_t line_ = 1;
  size_t first_line_ = 1;
};

}  // namespace actionnet::kit
