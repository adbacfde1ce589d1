#include "obligations/probe/probe.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>

#include "obligations/probe/recording.hpp"

namespace probe {

namespace {

constexpr size_t most_probes = 1 << 20;
constexpr Number most_probes_of_a_site = 8;

std::array<uint8_t, most_probes> live_for_a_fault{};
bool is_recording = false;
Number switched_on = no_probe;
Number watched = no_probe;

// A site is known by its first probe, which may be any of these.
void set_live(uint8_t* flags, Number probe, uint8_t value) {
  if (probe == no_probe) return;
  std::fill(flags + probe - std::min(probe, most_probes_of_a_site - 1), flags + probe + 1, value);
}

Wide magnitude(Wide value) { return value < 0 ? -value : value; }

uint64_t distance_of(Wide value) {
  return static_cast<uint64_t>(std::clamp<Wide>(value, 0, unreached - 1));
}

[[gnu::always_inline]] inline bool note(Number probe, uint64_t distance) {
  if (is_recording) {
    Reading& reading = probes.readings[probe];
    if (reading.distance == unreached) probes.reached.push_back(probe);
    reading.distance = std::min(reading.distance, distance);
    if (distance == 0) ++reading.count;
  }
  return distance == 0 && probe == switched_on;
}

// Whether any of a run of probes fires. Each is noted.
[[gnu::always_inline]] inline bool note_all(Number first, std::initializer_list<Wide> distances) {
  bool any = false;
#pragma GCC unroll 6
  for (const Wide distance : distances) any = note(first++, distance_of(distance)) || any;
  return any;
}

// How far `value` is from needing more than so many bits. It counts in 1/16 of a bit.
Wide short_of_bits(int64_t value, int bits) {
  const auto size = static_cast<uint64_t>(magnitude(value));
  const int width = static_cast<int>(std::bit_width(size));
  const auto fraction = static_cast<int>(width > 5 ? size >> (width - 5) & 15 : 0);
  return std::max(16 * (bits + 1 - width) - fraction, 1);
}

// `rounded` is what doubles give.
int64_t wide_result(Number first, int64_t exact, double rounded) {
  const auto low_bits = static_cast<int32_t>(exact);
  const auto in_doubles = static_cast<int64_t>(std::clamp(rounded, -0x1p63, 0x1.fffffffffffffp62));
  if (note(first, low_bits != exact ? 0 : distance_of(short_of_bits(exact, 31)))) return low_bits;
  if (note(first + 1, in_doubles != exact ? 0 : distance_of(short_of_bits(exact, 53)))) {
    return in_doubles;
  }
  return exact;
}

}  // namespace

Probes probes;
constinit const uint8_t* is_live = live_for_a_fault.data();

void select(Selection& selection, Number probe) {
  selection.resize(probes.readings.size());
  set_live(selection.data(), probe, 1);
}

void prepare(size_t probe_count) {
  if (probe_count > most_probes) std::abort();
  probes.readings.resize(probe_count);
  probes.reached.reserve(probe_count);
}

void clear_readings() {
  for (const Number number : probes.reached) probes.readings[number] = {};
  probes.reached.clear();
}

void record(const Selection& selection) {
  is_recording = true;
  is_live = selection.data();
}

void switch_on(Number probe, Number also_watched) {
  set_live(live_for_a_fault.data(), switched_on = probe, 1);
  set_live(live_for_a_fault.data(), watched = also_watched, 1);
}

void stop() {
  set_live(live_for_a_fault.data(), std::exchange(switched_on, no_probe), 0);
  set_live(live_for_a_fault.data(), std::exchange(watched, no_probe), 0);
  is_recording = false;
  is_live = live_for_a_fault.data();
}

namespace on {

bool reached(Number probe) {
  if (probe == watched) probes.has_seen_watched = true;
  return note_all(probe, {0});
}

bool is_switched_on(Number probe) { return probe == switched_on; }

bool condition(Number first, bool value) {
  return value != note_all(first, {value ? 0 : 1, value ? 1 : 0});
}

bool is_of_a_kind(Number first, const Distances& distances, size_t kinds) {
  bool any = false;
  for (size_t i = 0; i < kinds; ++i) any = note(first++, distance_of(distances[i])) || any;
  return any;
}

bool equal(Number first, Wide a, Wide b, bool wants_equal) {
  const bool value = (a == b) == wants_equal;
  const Wide to_change = a == b ? 1 : magnitude(a - b);
  const auto to_a_multiple = [&](Wide of) {
    return of - 1 - (magnitude(a - b) + of - 1) % of + (a == b ? of : 0);
  };
  return value != note_all(first, {value ? 0 : to_change, value ? to_change : 0, a - b + 1,
                                   b - a + 1, to_a_multiple(1 << 8), to_a_multiple(1 << 16)});
}

bool compare(Order order, Number first, Wide a, Wide b) {
  const bool value = holds(order, a, b);
  const Wide beside = order == Order::less || order == Order::at_least ? b - 1 : b + 1;
  const Wide to_change = std::max(magnitude(a - b), magnitude(a - beside));
  const bool as_int32 = holds(order, static_cast<int32_t>(a), static_cast<int32_t>(b));
  return value != note_all(first, {value ? 0 : to_change, value ? to_change : 0, magnitude(a - b),
                                   magnitude(a - beside), as_int32 == value ? 1 : 0,
                                   (Wide{1} << 31) + 1 - magnitude(a - b)});
}

bool excess(Number probe, Wide value, Wide bound) { return note_all(probe, {bound - value + 1}); }

int64_t product(Number first, int64_t a, int64_t b) {
  return wide_result(first, a * b, static_cast<double>(a) * static_cast<double>(b));
}

int64_t sum_of_products(Number first, int64_t a, int64_t b, int64_t c, int64_t d) {
  return wide_result(first, a * b + c * d, static_cast<double>(a * b) + static_cast<double>(c * d));
}

// Each of its probes gives the integer on the other side of the exact quotient.
int64_t quotient(Number first, int64_t right, Wide dividend, Wide divisor) {
  if (divisor < 0) return quotient(first, right, -dividend, -divisor);
  const Wide rest = dividend - right * divisor;
  const Wide to_negative = std::max<Wide>(dividend + 1, 0);
  const Wide to_positive = std::max<Wide>(1 - dividend, 0);
  const Wide to_half = magnitude(2 * magnitude(rest) - divisor);
  const Wide to_inexact = rest == 0 ? 1 : 0;
  const bool is_wrong =
      note_all(first, {to_negative + to_inexact, to_positive + to_inexact, magnitude(rest),
                       to_negative + to_half, to_positive + to_half});
  if (!is_wrong) return right;
  return rest < 0 ? right - 1 : right + 1;
}

// As a plain difference would give it, of unsigned numbers and then of signed ones.
int32_t wrapping(Number first, int32_t right, uint32_t from, uint32_t to) {
  const Wide plain = Wide{to} - from;
  const Wide of_signed = Wide{static_cast<int32_t>(to)} - static_cast<int32_t>(from);
  if (!note_all(first, {plain == right ? 1 : 0, of_signed == right ? 1 : 0})) return right;
  return right < 0 ? 1 << 30 : -(1 << 30);
}

int64_t limits(Number first, int64_t value, int64_t low, int64_t high) {
  const Wide wide = value;
  if (!note_all(first, {magnitude(wide - low), magnitude(wide - low + 1), magnitude(wide - high),
                        magnitude(wide - high - 1)})) {
    return value;
  }
  if (value < low || value > high) return low;
  return high < INT64_MAX ? high + 1 : low - 1;
}

Iteration loop(Number first, size_t count) {
  const Wide items = count;
  // It is enough that a case has such a loop, since a port can be wrong there in any way.
  if (note_all(first, {items, magnitude(items - 1)})) std::abort();
  if (note_all(first + 2, {2 - items})) return {1, count - 1};
  if (note_all(first + 3, {2 - items})) return {0, count - 1};
  if (note_all(first + 5, {17 - items})) return {0, 16};
  return {0, count, note_all(first + 4, {2 - items})};
}

}  // namespace on
}  // namespace probe
