#include "geometry_section.hpp"

#include <algorithm>

#include "actionnet/internal/math/hash.hpp"
#include "actionnet/internal/physics/shapes/compound.hpp"
#include "actionnet/internal/world/comparison.hpp"

namespace actionnet {
namespace {

// [shapes.sections] All but the number.
void write_geometry(Bytes& out, const Geometry& geometry) {
  write_value(out, geometry.kept);
  write_value(out, geometry.compound->colliders);
}

// [shapes.sections] It has no compound if `in` has failed.
Geometry read_geometry(ByteReader& in, uint16_t number) {
  Geometry geometry{number, in.read<bool>()};
  const auto colliders = in.read<std::vector<Collider>>();
  if (in.refusal()) return geometry;
  const Result<std::shared_ptr<const Compound>> compound = make_compound(colliders);
  if (compound) {
    geometry.compound = *compound;
  } else {
    in.fail(compound.error());
  }
  return geometry;
}

// [shapes.snapshot] With no geometry, it removes that number.
void write_geometry_edit(BitWriter& out, uint16_t number, const Geometry* geometry) {
  Bytes bytes;
  if (geometry != nullptr) write_geometry(bytes, *geometry);
  out.write_flag(true);
  out.write(number, 16);
  out.write(static_cast<uint32_t>(bytes.size()), 16);
  for (const uint8_t byte : bytes) out.write(byte, 8);
}

}  // namespace

// [shapes.sections]
bool GeometrySection::is_empty(const State& state) const {
  return state.world.geometries.all().empty();
}

// [shapes.sections]
void GeometrySection::encode(const State& state, Bytes& out) const {
  for (const Geometry& geometry : state.world.geometries.all()) {
    write_value(out, geometry.number);
    write_geometry(out, geometry);
  }
}

// [shapes.sections]
void GeometrySection::decode(ByteReader& in, State& state) const {
  std::vector<Geometry>& list = state.world.geometries.edit();
  while (in.remaining() > 0) {
    Geometry geometry = read_geometry(in, in.read<uint16_t>());
    if (geometry.compound) list.push_back(std::move(geometry));
  }
}

// [shapes.sections]
uint32_t GeometrySection::hash(const State& state) const {
  return state.world.geometries.cached_hash([&] {
    Bytes content;
    encode(state, content);
    return xxhash32(content);
  });
}

// [shapes.snapshot]
void GeometrySection::write_delta(const DeltaBase& base, const State& state, BitWriter& out) const {
  const SharedList<Geometry>& old = base.state.world.geometries;
  if (!old.shares_with(state.world.geometries)) {
    walk_sorted<Geometry>({old.all()}, {state.world.geometries.all()},
                          [&](uint16_t number, const Geometry* was, const Geometry* is) {
                            if (was != nullptr && is != nullptr && *was == *is) return;
                            write_geometry_edit(out, number, is);
                          });
  }
  out.write_flag(false);
}

// [shapes.snapshot]
bool GeometrySection::read_delta(const DeltaBase& base, BitReader& in, State& state) const {
  state.world.geometries = base.state.world.geometries;
  if (!in.read_flag()) return true;
  std::span<const Geometry> old = base.state.world.geometries.all();
  std::vector<Geometry>& list = state.world.geometries.edit();
  list.clear();
  uint32_t last = 0;
  do {
    const auto number = static_cast<uint16_t>(in.read(16));
    Bytes bytes(in.read(16));
    for (uint8_t& byte : bytes) byte = static_cast<uint8_t>(in.read(8));
    if (in.has_overrun() || number <= std::exchange(last, number)) return false;
    for (; !old.empty() && old.front().number <= number; old = old.subspan(1)) {
      if (old.front().number < number) list.push_back(old.front());
    }
    if (bytes.empty()) continue;
    ByteReader content(bytes);
    Geometry geometry = read_geometry(content, number);
    if (!geometry.compound) return false;
    list.push_back(std::move(geometry));
  } while (in.read_flag());
  list.insert(list.end(), old.begin(), old.end());
  return true;
}

void GeometrySection::compare(ComparePass pass, const State& left, const State& right,
                              Comparison& comparison) const {
  if (pass != ComparePass::settings || left.world.geometries == right.world.geometries) return;
  comparison.set_subject(StatePart::state);
  walk_sorted<Geometry>({left.world.geometries.all()}, {right.world.geometries.all()},
                        [&](uint16_t number, const Geometry* x, const Geometry* y) {
                          comparison.within("geometries[" + std::to_string(number) + "]", [&] {
                            comparison.compare("exists", x != nullptr, y != nullptr);
                            if (x == nullptr || y == nullptr) return;
                            comparison.compare("kept", x->kept, y->kept);
                            comparison.compare("colliders", x->compound->colliders,
                                               y->compound->colliders);
                          });
                        });
}

// [shapes.view] A hidden body's outline is hidden with it.
void GeometrySection::copy_visible(StateView& view) const {
  SharedList<Geometry>& list = view.state.world.geometries;
  list = view.whole.world.geometries;
  if (!view.bodies || list.all().empty()) return;
  std::vector<const Geometry*> shown;
  for (const Body* body : *view.bodies) {
    if (const Geometry* geometry = find_geometry(list.all(), body->shape)) {
      shown.push_back(geometry);
    }
  }
  std::sort(shown.begin(), shown.end());
  shown.erase(std::unique(shown.begin(), shown.end()), shown.end());
  list = view.last.world.geometries;
  const auto is_same = [](const Geometry* x, const Geometry& y) { return *x == y; };
  if (std::equal(shown.begin(), shown.end(), list.all().begin(), list.all().end(), is_same)) return;
  std::vector<Geometry>& edited = list.edit();
  edited.clear();
  for (const Geometry* geometry : shown) edited.push_back(*geometry);
}

}  // namespace actionnet
