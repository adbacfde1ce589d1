// [shapes.one-way]

#include "actionnet/internal/physics/shapes/one_way.hpp"

namespace actionnet {
namespace {

bool is_top(const Proxy& proxy, Direction outward) {
  if (!is_one_way(proxy)) return true;
  const Piece& piece = *proxy.piece();
  const Direction local = unrotate(outward, proxy.moving.start.facing);
  if (raw(local.y) >= -q20_one / 4) return false;
  return piece.inner_faces == 0 || (piece.inner_faces >> face_toward(piece.convex, local) & 1) == 0;
}

}  // namespace

bool faces_top(const Proxy& a, const Proxy& b, Direction normal) {
  return is_top(a, normal) && is_top(b, -normal);
}

}  // namespace actionnet
