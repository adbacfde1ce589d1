#include "strips.hpp"

#include <algorithm>

#include "actionnet/internal/base/radix_sort.hpp"
#include "rectangles.hpp"

// The sort is not AVX2 code, so it could not inline a key that was.
void actionnet::avx2::Strips::sort_entries() {
  radix_sort(entries_, spare_, grid_.key_bits, [](const Entry& entry) { return entry.key; });
}

ACTIONNET_BEGIN_AVX2
namespace actionnet::avx2 {
namespace {

// So few go in one cell, and each is tested against all the others.
constexpr uint32_t few_items = 40;
constexpr int32_t later_strip = INT32_MIN;

// Two rectangles to a register, so that nothing has to be transposed.
StripGrid measure(const Table<Bounds>& bounds, uint32_t first, uint32_t end) {
  constexpr int coarse_bits = 10;  // So that the sums of 100,000 sizes fit.
  Ints least = INT32_MAX;
  Ints most = INT32_MIN;
  Ints sums = 0;
  for (uint32_t i = first; i < end; i += 2) {
    const Ints two = load_two(&bounds[i], &bounds[std::min(i + 1, end - 1)]);
    least = min(least, two);
    most = max(most, two);
    sums = sums + (two >> coarse_bits);
  }
  const Places low(min(least, _mm256_permute2x128_si256(least.v, least.v, 1)));
  const Places high(max(most, _mm256_permute2x128_si256(most.v, most.v, 1)));
  const Places sum(sums + _mm256_permute2x128_si256(sums.v, sums.v, 1));
  const auto vector = [](uint32_t x, uint32_t y) {
    return Vec2{static_cast<int32_t>(x), static_cast<int32_t>(y)};
  };
  const auto mean = [&](int axis) {
    return (sum[axis + 2] - sum[axis]) / (end - first) << coarse_bits;
  };
  return choose_grid({vector(low[0], low[1]), vector(high[2], high[3])}, vector(mean(0), mean(1)));
}

Ints strips_of(const StripGrid& grid, Ints y) {
  return shift_unsigned(y - grid.whole.low.y, grid.strip_shift);
}
Ints columns_of(const StripGrid& grid, Ints x) {
  return shift_unsigned(x - grid.whole.low.x, grid.column_shift);
}

}  // namespace

void Strips::list_entries(const Table<Bounds>& bounds, uint32_t first, uint32_t end) {
  const StripGrid grid = grid_;
  size_t count = 0;
  for (uint32_t i = first; i < end; i += lane_count) {
    const Rectangles batch = as_rectangles(read_batch(bounds, i));
    const Ints column = columns_of(grid, batch.low.x);
    const Ints last = strips_of(grid, batch.high.y);
    Ints strip = strips_of(grid, batch.low.y);
    Ints item = numbers_from(i);
    const auto add = [&](Mask lanes) {
      const Chosen chosen(lanes);
      const __m256i keys = chosen.of(strip << grid.column_bits | column).v;
      const __m256i items = chosen.of(item).v;
      entries_.reserve(count + lane_count);
      Entry* next = entries_.data() + count;
      store_two(next, next + 4, _mm256_unpacklo_epi32(keys, items));
      store_two(next + 2, next + 6, _mm256_unpackhi_epi32(keys, items));
      count += chosen.count();
      const Mask more = lanes & (strip < last);
      strip = strip + 1;
      item = item | later_strip;
      return more;
    };
    for (Mask lanes = add(add(filled(i, end))); any(lanes);) lanes = add(lanes);
  }
  entries_.resize(count);
}

void Strips::lay_out(const Table<Bounds>& bounds) {
  const size_t count = entries_.size();
  const StripGrid grid = grid_;
  // A search reads a batch past the batch that holds the last entry.
  for (Table<uint32_t>* column :
       {&keys_, &last_keys_, &items_, &lefts_, &tops_, &rights_, &bottoms_}) {
    column->reserve(count + lane_count);
    column->resize(count);
  }
  entries_.pad(entries_[0]);
  for (size_t i = 0; i < count; i += lane_count) {
    const Entry* batch = &entries_[i];
    const Bounds* all = bounds.data();
    const Rectangles box =
        as_rectangles(read_each([=](int lane) { return all + (batch[lane].item & INT32_MAX); }));
    const __m256 one = _mm256_castsi256_ps(load_two(batch, batch + 4).v);
    const __m256 other = _mm256_castsi256_ps(load_two(batch + 2, batch + 6).v);
    const Ints key = _mm256_castps_si256(_mm256_shuffle_ps(one, other, 0x88));
    store(&items_[i], _mm256_castps_si256(_mm256_shuffle_ps(one, other, 0xDD)));
    store(&keys_[i], key);
    store(&last_keys_[i], key - columns_of(grid, box.low.x) + columns_of(grid, box.high.x));
    store(&lefts_[i], box.low.x);
    store(&tops_[i], box.low.y);
    store(&rights_[i], box.high.x);
    store(&bottoms_[i], box.high.y);
  }
  std::fill_n(keys_.end(), 2 * lane_count, INT32_MAX);
}

void Strips::build(const Table<Bounds>& bounds, uint32_t first, uint32_t end) {
  keys_.clear();
  if (first == end) return;
  grid_ = end - first <= few_items ? StripGrid{} : measure(bounds, first, end);
  list_entries(bounds, first, end);
  sort_entries();
  lay_out(bounds);
}

// Each entry of a batch meets the entry one after it, then the one two after it, and so on.
void Strips::find_pairs(Overlaps& found) const {
  const auto box_at = [lefts = lefts_.data(), tops = tops_.data(), rights = rights_.data(),
                       bottoms = bottoms_.data()](size_t i) {
    return Rectangles{{load(lefts + i), load(tops + i)}, {load(rights + i), load(bottoms + i)}};
  };
  const uint32_t* keys = keys_.data();
  const uint32_t* items = items_.data();
  size_t count = found.xs.size();
  for (size_t i = 0; i < keys_.size() && count <= limits::overlaps; i += lane_count) {
    const Rectangles box = box_at(i);
    const Ints item = load(items + i);
    const Ints past_key = where(filled(i, keys_.size()), load(&last_keys_[i]) + 1);
    for (size_t k = i + 1;; ++k) {
      const Mask near = load(keys + k) < past_key;
      if (!any(near)) break;
      const Ints other = load(items + k);
      // Two that share several strips count only in the one where the later of them begins.
      const Chosen chosen(near & ~(apart(box, box_at(k)) | ((item & other) < 0)));
      found.xs.reserve(count);
      found.ys.reserve(count);
      store(found.xs.data() + count, chosen.of(item & INT32_MAX));
      store(found.ys.data() + count, chosen.of(other & INT32_MAX));
      count += chosen.count();
    }
  }
  found.xs.resize(count);
  found.ys.resize(count);
}

// The searches are kept apart from the scans, whose branches would stop them from overlapping.
void Strips::plan_visits(std::span<const Bounds> probes) {
  reach_.resize(keys_.size());
  for (uint32_t i = 0, most = 0; i < reach_.size(); ++i) {
    reach_[i] = most = std::max(most, last_keys_[i]);
  }
  visits_.clear();
  for (uint32_t i = 0; i < probes.size(); ++i) {
    if (!overlap(probes[i], grid_.whole)) continue;
    const auto [low, high] = intersect(probes[i], grid_.whole);
    const uint32_t first = grid_.strip_of(low.y);
    for (uint32_t strip = first; strip <= grid_.strip_of(high.y); ++strip) {
      visits_.push_back({i, grid_.key_of(strip, high.x), grid_.key_of(strip, low.x),
                         strip == first ? 0 : 1U << 31});
    }
  }
  for (Visit& visit : visits_) {
    const uint32_t first_key = visit.first_entry;
    const uint32_t* at = reach_.data();
    for (size_t left = reach_.size(); left > 1; left -= left / 2) {
      at += left / 2 & (0 - static_cast<size_t>(at[left / 2 - 1] < first_key));
    }
    visit.first_entry = static_cast<uint32_t>(at - reach_.data());
  }
}

void Strips::find_overlapping(std::span<const Bounds> probes, const uint32_t* names,
                              Overlaps& found) {
  if (keys_.empty()) return;
  plan_visits(probes);
  for (const Visit& visit : visits_) {
    if (found.are_too_many()) return;
    const Rectangles probe = spread(probes[visit.probe]);
    const Ints last_key = unsigned_ints(visit.last_key);
    const Ints strip_start = last_key & -(1 << grid_.column_bits);
    for (size_t i = visit.first_entry; keys_[i] <= visit.last_key; i += lane_count) {
      const Rectangles box{{load(&lefts_[i]), load(&tops_[i])},
                           {load(&rights_[i]), load(&bottoms_[i])}};
      const Ints key = load(&keys_[i]);
      const Ints item = load(&items_[i]);
      const Chosen chosen(~((key > last_key) | (key < strip_start) | apart(probe, box) |
                            ((item & unsigned_ints(visit.is_later)) < 0)));
      chosen.append(found.xs, item & INT32_MAX);
      chosen.append(found.ys, unsigned_ints(names[visit.probe]));
    }
  }
}

}  // namespace actionnet::avx2
ACTIONNET_END_AVX2
