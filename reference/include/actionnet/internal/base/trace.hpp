#pragma once

// The trace: the intermediate values of a clause, under the names that the specification gives
// them, for a porter to compare with their own.
//
//   ACTIONNET_TRACE(note("physics.impact", "overshoot end_speed", overshoot, at_end));
//
// The statement inside the macro runs only while a Sink is set. It may turn off a shortcut, so that
// the trace has the steps that the clause has, but it never changes a result. Every use is one
// statement that starts with the macro's name, so that tools can skip it.

#include <array>
#include <atomic>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

#include "actionnet/base/fields.hpp"

#if defined(__GNUC__) && !defined(_WIN32)
// Hidden, so that position-independent code reads the switch with one load.
#define ACTIONNET_TRACE_HIDDEN [[gnu::visibility("hidden")]]
#else
#define ACTIONNET_TRACE_HIDDEN
#endif

#ifdef __GNUC__
#define ACTIONNET_TRACE_COLD [[gnu::cold, gnu::noinline]]
#else
#define ACTIONNET_TRACE_COLD
#endif

#define ACTIONNET_TRACE(...)                                                   \
  do {                                                                         \
    if (::actionnet::trace::sink.load(std::memory_order_relaxed) != nullptr) { \
      using namespace ::actionnet::trace;                                      \
      __VA_ARGS__;                                                             \
    }                                                                          \
  } while (false)

namespace actionnet::trace {

/// The record that a line concerns: nothing, one body (`b` alone) or a pair.
struct RecordId {
  uint32_t a = 0;
  uint32_t b = 0;

  friend bool operator==(RecordId, RecordId) = default;
};

inline constexpr int no_point = -1;

/// A number, or the numbers of a vector, a motion, a path or bounds, in the order of their fields.
struct Value {
  std::array<int64_t, 4> numbers{};
  size_t count = 0;
};

/// Receives the trace. The subject and the loops last until they are changed, so a function that
/// knows neither, such as `collide`, needs no further arguments.
class Sink {
 public:
  /// `names` has a word for each value.
  virtual void note(std::string_view clause, int point, std::string_view names,
                    std::span<const Value> values) = 0;
  virtual void about(RecordId subject) = 0;
  /// Enters the loop `name`, or continues it and leaves the loops inside it. An empty `turn` counts
  /// from 1.
  virtual void loop(std::string_view name, std::string_view turn) = 0;
  /// Leaves that loop, those inside it, and the subject.
  virtual void leave(std::string_view name) = 0;
  /// Drops notes until the next call of `loop`.
  virtual void mute() = 0;

 protected:
  ~Sink() = default;
};

/// Null unless something is being traced. Every thread that runs the library calls the same sink,
/// so it must outlive them all.
ACTIONNET_TRACE_HIDDEN extern std::atomic<Sink*> sink;

// These pass their arguments to the sink.
ACTIONNET_TRACE_COLD void write(std::string_view clause, int point, std::string_view names,
                                std::span<const Value> values);
ACTIONNET_TRACE_COLD void about(RecordId subject);
ACTIONNET_TRACE_COLD void loop(const char* name, const char* turn = "");
ACTIONNET_TRACE_COLD void loop(const char* name, int64_t turn);
ACTIONNET_TRACE_COLD void leave(const char* name);
ACTIONNET_TRACE_COLD void mute();

/// [physics.tick] The outermost loop. It has no subject at first.
ACTIONNET_TRACE_COLD void stage(int number);

template <class Id>
requires std::is_enum_v<Id>
void about(Id body) { about(RecordId{0, raw(body)}); }
void about(const Record auto& pair) { about(RecordId{raw(pair.a), raw(pair.b)}); }

template <class T>
void append(Value& value, const T& part) {
  if constexpr (Record<T>) {
    for_each_field([&](std::string_view /*name*/, const auto& field) { append(value, field); },
                   part);
  } else if constexpr (std::is_enum_v<T>) {
    append(value, raw(part));
  } else if constexpr (std::is_integral_v<T>) {
    value.numbers[value.count++] = static_cast<int64_t>(part);
  } else {
    for (const auto& item : part) append(value, item);
  }
}

/// One line about a contact point. The values are copied, so that the caller's stay in registers.
template <class... Parts>
ACTIONNET_TRACE_COLD void note_point(const char* clause, size_t point, const char* names,
                                     Parts... parts) {
  std::array<Value, sizeof...(Parts)> values;
  size_t index = 0;
  (append(values[index++], parts), ...);
  write(clause, static_cast<int>(point), names, values);
}

/// One line about the whole subject.
template <class... Parts>
ACTIONNET_TRACE_COLD void note(const char* clause, const char* names, Parts... parts) {
  note_point(clause, static_cast<size_t>(no_point), names, parts...);
}

}  // namespace actionnet::trace
