#include "actionnet/physics/strip_index.hpp"

#include <array>
#include <bit>
#include <utility>

namespace actionnet {
namespace {

constexpr int most_key_bits = 31;
constexpr int most_digit_bits = 11;
constexpr size_t few_entries = 48;

int bits_in(uint64_t value) { return static_cast<int>(std::bit_width(value)); }

}  // namespace

// Returns how many bits a key has.
int StripIndex::choose_cells() {
  whole_ = items_.front().bounds;
  widest_ = 0;
  uint64_t widths = 0;
  uint64_t heights = 0;
  for (const Item& item : items_) {
    const auto& [low, high] = item.bounds;
    whole_ = merge(whole_, item.bounds);
    widest_ = std::max<int64_t>(widest_, offset(low.x, high.x));
    widths += offset(low.x, high.x);
    heights += offset(low.y, high.y);
  }
  const int width_bits = bits_in(offset(whole_.low.x, whole_.high.x));
  const int height_bits = bits_in(offset(whole_.low.y, whole_.high.y));
  // Strips are two to four times the mean height, so few items are in more than one, and columns
  // are at most the mean width. Both grow if a key would not fit.
  strip_shift_ = std::min(bits_in(heights / items_.size()) + 1, 31);
  column_shift_ = std::max(bits_in(widths / items_.size()) - 1, 0);
  for (;; ++column_shift_) {
    column_bits_ = std::max(width_bits - column_shift_, 0);
    const int strip_bits = std::max(height_bits - strip_shift_, 0);
    if (strip_bits + column_bits_ <= most_key_bits) return strip_bits + column_bits_;
    if (strip_bits > column_bits_) ++strip_shift_;
  }
}

// A radix sort, from the lowest digit.
void StripIndex::sort_entries(int key_bits) {
  if (entries_.size() <= few_entries) {
    std::sort(entries_.begin(), entries_.end(),
              [](const Entry& a, const Entry& b) { return a.key < b.key; });
    return;
  }
  const int widest_digit = std::min(most_digit_bits, bits_in(entries_.size()));
  const int passes = std::max((key_bits + widest_digit - 1) / widest_digit, 1);
  const int digit_bits = (key_bits + passes - 1) / passes;
  const uint32_t digits = 1U << digit_bits;
  spare_.reserve(entries_.capacity());
  spare_.resize(entries_.size());
  std::array<uint32_t, size_t{1} << most_digit_bits> starts;
  for (int shift = 0; shift < key_bits; shift += digit_bits) {
    const auto digit_of = [&](const Entry& entry) { return entry.key >> shift & (digits - 1); };
    std::fill_n(starts.begin(), digits, 0);
    for (const Entry& entry : entries_) ++starts[digit_of(entry)];
    for (uint32_t digit = 0, sum = 0; digit < digits; ++digit) {
      sum += std::exchange(starts[digit], sum);
    }
    for (const Entry& entry : entries_) spare_[starts[digit_of(entry)]++] = entry;
    entries_.swap(spare_);
  }
}

void StripIndex::build() {
  entries_.clear();
  if (items_.empty()) return;
  const int key_bits = choose_cells();
  for (uint32_t i = 0; i < items_.size(); ++i) {
    const auto& [low, high] = items_[i].bounds;
    for (uint32_t strip = strip_of(low.y); strip <= strip_of(high.y); ++strip) {
      entries_.push_back({key_of(strip, low.x), i});
    }
  }
  sort_entries(key_bits);
}

}  // namespace actionnet
