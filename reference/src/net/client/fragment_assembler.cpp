// Reassembly of a snapshot from its fragments.

#include "actionnet/internal/net/fragment_assembler.hpp"

#include <algorithm>

namespace actionnet {

auto FragmentAssembler::find(const packets::Snapshot& fragment) -> std::vector<Partial>::iterator {
  return std::find_if(partials_.begin(), partials_.end(), [&](const Partial& one) {
    return one.tick == fragment.tick && one.age == fragment.age;
  });
}

auto FragmentAssembler::begin_gathering(const packets::Snapshot& fragment)
    -> std::vector<Partial>::iterator {
  constexpr size_t most_at_once = 4;
  const auto is_earlier = [](const Partial& a, const Partial& b) {
    return ticks_between(a.tick, b.tick) > 0;
  };
  if (partials_.size() == most_at_once) {
    partials_.erase(std::min_element(partials_.begin(), partials_.end(), is_earlier));
  }
  return partials_.insert(partials_.end(), {fragment.tick, fragment.age, fragment.count});
}

FragmentAssembler::Outcome FragmentAssembler::add(const packets::Snapshot& fragment) {
  auto partial = find(fragment);
  if (partial == partials_.end()) {
    if (fragment.count == 1) return {true, fragment.bytes};
    partial = begin_gathering(fragment);
  }
  if (fragment.count != partial->count ||
      !partial->fragments.try_emplace(fragment.index, fragment.bytes.begin(), fragment.bytes.end())
           .second) {
    return {};
  }
  while (partial->fragments.contains(partial->have)) ++partial->have;
  if (partial->have < partial->count) return {true};

  content_.clear();
  for (const auto& [index, bytes] : partial->fragments) {
    content_.insert(content_.end(), bytes.begin(), bytes.end());
  }
  partials_.erase(partial);
  return {true, content_};
}

packets::Progress FragmentAssembler::progress(const packets::Snapshot& fragment) {
  const auto partial = find(fragment);
  if (partial == partials_.end()) return {fragment.tick, fragment.age, fragment.count};
  bits_.clear();
  for (auto later = partial->fragments.upper_bound(partial->have);
       later != partial->fragments.end(); ++later) {
    const size_t bit = later->first - partial->have - 1;
    if (bit / 8 >= limits::progress_bytes) break;  // [tuning.client]
    bits_.resize(bit / 8 + 1);
    bits_.back() |= static_cast<uint8_t>(1 << bit % 8);
  }
  return {fragment.tick, fragment.age, partial->have, {bits_}};
}

}  // namespace actionnet
