#pragma once

#include <cstdint>
#include <ostream>
#include <string>

#include "actionnet/internal/net/timing.hpp"
#include "cli/commands/commands.hpp"

namespace actionnet::kit {

/// On a terminal, one line that is rewritten. In a log, a line now and then.
class StatusLine {
 public:
  explicit StatusLine(Console& console) : console_(console) {}
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine() { erase(); }

  /// Calls `text` only if a line is due.
  void update(int64_t elapsed_us, auto text) {
    if (elapsed_us < due_us_) return;
    const int64_t gap_us = console_.shows_progress ? second_us : 10 * second_us;
    due_us_ = (elapsed_us / gap_us + 1) * gap_us;
    erase();
    is_shown_ = console_.shows_progress;
    // A line that wrapped could not be erased.
    console_.err << (is_shown_ ? "\033[?7l" + text() + "\033[?7h" : text() + "\n") << std::flush;
  }

  /// A line that stays.
  void say(const std::string& text) {
    erase();
    console_.err << text + "\n" << std::flush;
  }

  void erase() {
    if (is_shown_) console_.err << "\r\033[K" << std::flush;
    is_shown_ = false;
  }

 private:
  Console& console_;
  int64_t due_us_ = second_us;
  bool is_shown_ = false;
};

}  // namespace actionnet::kit
