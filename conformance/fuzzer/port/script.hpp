#pragma once

// One case, as the fuzzer tries it and changes it.

#include <optional>
#include <string>
#include <vector>

#include "runner/ports/port.hpp"
#include "runner/vectors/vector_file.hpp"

namespace actionnet::kit {

using Script = std::vector<Step>;

/// Where and how a port first went wrong.
struct FirstFailure {
  size_t step = 0;
  std::optional<size_t> element;  ///< Of the answer, if that is a list.
  Delivery delivery = Delivery::answered;
  std::string error;  ///< That it answered with.
  std::string words;
};

/// A port, and the ids of its requests.
class PortUnderTest {
 public:
  explicit PortUnderTest(Port& port) : port_(port) {}
  std::optional<FirstFailure> try_script(const Script& script);

 private:
  Port& port_;
  int64_t last_id_ = hello_id;
};

/// With the reference's answers to its requests as they now are. Nothing if one gains or loses an
/// error, since a change that does that makes it another case, and perhaps one that makes no sense.
std::optional<Script> answered_again(Script script, const Games& games);

/// JSON cannot carry text that is not UTF-8, so no port can be asked for it. Nor is a port asked
/// for text with a NUL or a line separator of Unicode.
bool can_be_asked(const Script& script);

struct Extent {
  size_t steps = 0;
  size_t bodies = 0;  ///< That it begins with.
  size_t ticks = 0;
};
Extent extent_of(const Script& script);

}  // namespace actionnet::kit
