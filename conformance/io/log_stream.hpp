#pragma once

#include <cstddef>
#include <ostream>
#include <sstream>
#include <string>

namespace actionnet::kit {

/// Writes to a file descriptor, and never waits for its reader, so that a log which has stalled or
/// gone cannot stop a server. It holds what cannot be written yet, up to a limit. Past that it
/// drops what it is given, and later says how many lines that was. SIGPIPE must be ignored.
class LogStream : public std::ostream {
 public:
  static constexpr size_t most_held_bytes = size_t{1} << 20;

  explicit LogStream(int descriptor) : std::ostream(nullptr), buffer_(descriptor) {
    rdbuf(&buffer_);
    setf(std::ios::unitbuf);
  }

 private:
  class Buffer : public std::stringbuf {
   public:
    explicit Buffer(int descriptor) : descriptor_(descriptor) {}
    /// It waits for as long as the reader goes on reading.
    ~Buffer() override;

   private:
    int sync() override;
    void write_held(int wait_ms);

    int descriptor_;
    std::string held_;
    size_t dropped_lines_ = 0;
  };

  Buffer buffer_;
};

/// Opens /dev/null in place of any standard stream that is closed. Otherwise the next file to be
/// opened would take its number, and be written to as that stream.
void open_standard_streams();

}  // namespace actionnet::kit
