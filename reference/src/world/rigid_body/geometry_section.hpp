#pragma once

#include "actionnet/internal/world/section.hpp"

namespace actionnet {

/// [shapes.sections] The world's geometries. A geometry has no fixed size and never changes, so a
/// delta sends each new one whole.
class GeometrySection final : public Section {
 public:
  constexpr GeometrySection() : Section("GEOM", first_optional_rank, second_solver_revision) {}

  bool is_empty(const State& state) const override;
  void encode(const State& state, Bytes& out) const override;
  void decode(ByteReader& in, State& state) const override;
  uint32_t hash(const State& state) const override;
  void write_delta(const DeltaBase& base, const State& state, BitWriter& out) const override;
  bool read_delta(const DeltaBase& base, BitReader& in, State& state) const override;
  void compare(ComparePass pass, const State& left, const State& right,
               Comparison& comparison) const override;
  void copy_visible(StateView& view) const override;
};

}  // namespace actionnet
