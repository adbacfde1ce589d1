#pragma once

// Moving data between memory and lanes. The tables hold records of four 32-bit fields, so that
// eight loads and eight shuffles bring four fields of eight bodies into lanes. That is faster than
// the gather instructions on many processors, and AVX2 cannot scatter.

#include <array>
#include <cstddef>
#include <cstdint>

#include "lanes.hpp"
#include "table.hpp"

namespace actionnet::avx2 {

/// For each set of lanes, their numbers in order, a byte each.
inline constexpr std::array<uint64_t, 256> lanes_in_order = [] {
  std::array<uint64_t, 256> table{};
  for (uint32_t set = 0; set < table.size(); ++set) {
    for (uint32_t lane = 8; lane-- > 0;) {
      if ((set >> lane & 1) != 0) table[set] = table[set] << 8 | lane;
    }
  }
  return table;
}();

}  // namespace actionnet::avx2

ACTIONNET_BEGIN_AVX2
namespace actionnet::avx2 {

/// The fields of eight records.
struct Four {
  Ints a;
  Ints b;
  Ints c;
  Ints d;
};

/// Lanes, in memory, where they can be read one at a time.
struct alignas(32) Places {
  Places() = default;
  explicit Places(Ints lanes) { _mm256_storeu_si256(reinterpret_cast<__m256i*>(at), lanes.v); }
  operator const uint32_t*() const { return at; }
  uint32_t at[lane_count];
};

inline Ints load(const void* from) { return _mm256_loadu_si256(static_cast<const __m256i*>(from)); }
inline void store(void* to, Ints lanes) { _mm256_storeu_si256(static_cast<__m256i*>(to), lanes.v); }

/// Transposes each half.
inline Four transposed(const Four& in) {
  const __m256i ab_low = _mm256_unpacklo_epi32(in.a.v, in.b.v);
  const __m256i cd_low = _mm256_unpacklo_epi32(in.c.v, in.d.v);
  const __m256i ab_high = _mm256_unpackhi_epi32(in.a.v, in.b.v);
  const __m256i cd_high = _mm256_unpackhi_epi32(in.c.v, in.d.v);
  return {_mm256_unpacklo_epi64(ab_low, cd_low), _mm256_unpackhi_epi64(ab_low, cd_low),
          _mm256_unpacklo_epi64(ab_high, cd_high), _mm256_unpackhi_epi64(ab_high, cd_high)};
}

inline Ints load_two(const void* low, const void* high) {
  return _mm256_loadu2_m128i(static_cast<const __m128i*>(high), static_cast<const __m128i*>(low));
}
inline void store_two(void* low, void* high, Ints lanes) {
  _mm256_storeu2_m128i(static_cast<__m128i*>(high), static_cast<__m128i*>(low), lanes.v);
}

/// Reads the 16 bytes at `address(lane)` for each lane.
inline Four read_each(auto address) {
  return transposed({load_two(address(0), address(4)), load_two(address(1), address(5)),
                     load_two(address(2), address(6)), load_two(address(3), address(7))});
}

inline void write_each(auto address, const Four& fields) {
  const Four records = transposed(fields);
  store_two(address(0), address(4), records.a);
  store_two(address(1), address(5), records.b);
  store_two(address(2), address(6), records.c);
  store_two(address(3), address(7), records.d);
}

template <class T>
concept Record = sizeof(T) == 16;

template <Record T>
Four gather(const Table<T>& table, const uint32_t* places) {
  const T* records = table.data();
  return read_each([=](int lane) { return records + places[lane]; });
}

/// Lanes that share a place must agree, unless nothing reads it.
template <Record T>
void scatter(Table<T>& table, const uint32_t* places, const Four& fields) {
  T* records = table.data();
  write_each([=](int lane) { return records + places[lane]; }, fields);
}

/// The first three fields, for the even lanes alone.
template <Record T>
Four gather_even(const Table<T>& table, const uint32_t* places) {
  const Ints first = load_two(&table[places[0]], &table[places[4]]);
  const Ints second = load_two(&table[places[2]], &table[places[6]]);
  const __m256i front = _mm256_unpacklo_epi64(first.v, second.v);
  return {front, odd_lanes(front), _mm256_unpackhi_epi64(first.v, second.v), 0};
}

/// It leaves the fourth field meaningless.
template <Record T>
void scatter_even(Table<T>& table, const uint32_t* places, const Four& fields) {
  T* records = table.data();
  const __m256i first = _mm256_unpacklo_epi32(fields.a.v, fields.b.v);
  const __m256i second = _mm256_unpackhi_epi32(fields.a.v, fields.b.v);
  store_two(records + places[0], records + places[4], _mm256_unpacklo_epi64(first, fields.c.v));
  store_two(records + places[2], records + places[6], _mm256_blend_epi32(second, fields.c.v, 0xCC));
}

/// Asks for what a pass through a large list will come to soon. The processor's own prefetching
/// stops at the end of each page.
template <size_t Bytes>
void look_ahead(const void* batch) {
  for (size_t offset = 0; offset < Bytes; offset += 64) {
    // As an integer, because it may be past the end of the list.
    const uintptr_t address = reinterpret_cast<uintptr_t>(batch) + 8 * Bytes + offset;
    __builtin_prefetch(reinterpret_cast<const void*>(address));  // NOLINT(*-no-int-to-ptr)
  }
}

/// The eight records from `first`.
template <Record T>
Four read_batch(const Table<T>& table, size_t first) {
  const T* records = table.data() + first;
  look_ahead<128>(records);
  return read_each([=](int lane) { return records + lane; });
}

template <Record T>
void write_batch(Table<T>& table, size_t first, const Four& fields) {
  T* records = table.data() + first;
  look_ahead<128>(records);
  write_each([=](int lane) { return records + lane; }, fields);
}

/// Appends the lanes that a mask chooses, with no branch.
class Chosen {
 public:
  explicit Chosen(Mask mask)
      : order_(_mm256_cvtepu8_epi32(
            _mm_cvtsi64_si128(static_cast<int64_t>(lanes_in_order[bits_of(mask)])))),
        count_(static_cast<uint32_t>(_mm_popcnt_u32(bits_of(mask)))) {}

  uint32_t count() const { return count_; }
  /// The chosen lanes first, and then copies of lane 0.
  Ints of(Ints lanes) const { return _mm256_permutevar8x32_epi32(lanes.v, order_.v); }

  void append(Table<uint32_t>& table, Ints lanes) const {
    const size_t size = table.size();
    table.resize(size + count_);
    store(table.data() + size, of(lanes));
  }
  template <Record T>
  void append(Table<T>& table, const Four& fields) const {
    const size_t size = table.size();
    table.resize(size + count_);
    write_batch(table, size, {of(fields.a), of(fields.b), of(fields.c), of(fields.d)});
  }

 private:
  Ints order_;
  uint32_t count_;
};

}  // namespace actionnet::avx2
ACTIONNET_END_AVX2
