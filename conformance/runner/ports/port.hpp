#pragma once

// The ways to reach a port.

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "adapter/adapter.hpp"

namespace actionnet::kit {

/// What a port says of itself in its hello.
struct PortIdentity {
  std::string name;
  std::string version;
  std::string platform;
  std::vector<std::string> layers;
  std::vector<GameId> games;
};

/// A port or a server could not be started, or did not answer.
struct PortError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class Delivery : uint8_t {
  answered,
  garbled,  ///< It printed something that is no answer to the request.
  crashed,
  timed_out,
  missing,  ///< A file of answers has none for the request.
};

struct Reply {
  Delivery delivery = Delivery::answered;
  Answer answer;
  std::string trouble;         ///< What went wrong, if it was not answered.
  std::string standard_error;  ///< The end of it, likewise.
  bool waited = false;         ///< For the whole of the time limit.
};

class Port {
 public:
  virtual ~Port() = default;
  /// Sends one request, `line`, whose id is `id`.
  virtual Reply ask(int64_t id, const std::string& line) = 0;
  /// Ends it. Gives lines on what no answer has shown, such as a sanitizer's report.
  virtual std::string finish() { return ""; }
};

inline constexpr int64_t hello_id = 1;
std::string hello_request(int64_t id = hello_id);
std::string request_line(int64_t id, std::string_view op, const Json& args);

/// One line of a port's output.
struct ParsedLine {
  std::optional<int64_t> id;  ///< Nothing if it is no reply at all, but a banner or a log line.
  Reply reply;
};
ParsedLine parse_line(std::string_view line);

/// The reference, in this process.
std::unique_ptr<Port> reference_port(const Games& games = {});

/// A program that is started when needed, and again after each reply that is not an answer.
std::unique_ptr<Port> process_port(std::vector<std::string> command,
                                   std::chrono::duration<double> timeout);

}  // namespace actionnet::kit
