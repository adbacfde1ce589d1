#pragma once

#include "actionnet/internal/physics/geometry.hpp"
#include "vectors.hpp"

ACTIONNET_BEGIN_AVX2
namespace actionnet::avx2 {

/// Eight Bounds.
struct Rectangles {
  Vecs low;
  Vecs high;
};

inline Rectangles as_rectangles(const Four& f) { return {{f.a, f.b}, {f.c, f.d}}; }
inline Four fields_of(const Rectangles& r) { return {r.low.x, r.low.y, r.high.x, r.high.y}; }
inline Rectangles spread(const Bounds& b) { return {{b.low.x, b.low.y}, {b.high.x, b.high.y}}; }

/// Where they do not overlap.
inline Mask apart(const Rectangles& a, const Rectangles& b) {
  return (a.low.x > b.high.x) | (b.low.x > a.high.x) | (a.low.y > b.high.y) | (b.low.y > a.high.y);
}

}  // namespace actionnet::avx2
ACTIONNET_END_AVX2
