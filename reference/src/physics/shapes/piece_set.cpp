#include "actionnet/internal/physics/shapes/piece_set.hpp"

#include "actionnet/internal/physics/constants.hpp"

namespace actionnet {
namespace {

// [shapes.collider]
Body with_collider(Body body, const Collider& collider) {
  body.restitution = collider.restitution.value_or(body.restitution);
  body.friction = collider.friction.value_or(body.friction);
  body.layer = collider.layer.value_or(body.layer);
  body.mask = collider.mask.value_or(body.mask);
  body.sensor = body.sensor || collider.sensor;
  return body;
}

// [shapes.pieces]
Moving moving_piece(Moving whole, const Piece& piece) {
  whole.start.piece = &piece;
  whole.radius = piece.core_radius;
  return whole;
}

}  // namespace

// [shapes.mass]
Moving at_rest(const Body& body, const MassData& mass) {
  Moving moving{place(body), body.angle, mass.radius};
  moving.start.centre = body.position + rotate(mass.centre, moving.start.facing);
  return moving;
}

// [shapes.bounds]
Bounds resting_bounds(const Body& body, const Compound* compound) {
  const Moving whole = at_rest(body, mass_data_of(body, compound));
  if (compound == nullptr) return grown(swept_bounds(whole), stages::bounds_margin);
  const std::span<const Piece> pieces = compound->pieces_of(body);
  Bounds bounds = swept_bounds(moving_piece(whole, pieces[0]));
  for (const Piece& piece : pieces.subspan(1)) {
    bounds = merge(bounds, swept_bounds(moving_piece(whole, piece)));
  }
  return grown(bounds, stages::bounds_margin);
}

// [shapes.bounds]
Bounds PieceSet::place(const Body& body, const Compound& compound, const Moving& whole) {
  bodies_.clear();
  for (const Collider& collider : compound.colliders) {
    bodies_.push_back(with_collider(body, collider));
  }
  pieces_.clear();
  for (const Piece& piece : compound.pieces_of(body)) {
    const Moving moving = moving_piece(whole, piece);
    pieces_.push_back(
        {&bodies_[piece.collider], moving, grown(swept_bounds(moving), stages::bounds_margin)});
  }
  index();
  return bounds();
}

// [shapes.bounds]
bool PieceSet::widen(const Path& path) {
  bool grew = false;
  for (Proxy& piece : pieces_) {
    piece.moving.path = path;
    const Bounds wider = merge(piece.bounds, swept_bounds(piece.moving));
    grew = grew || wider != piece.bounds;
    piece.bounds = wider;
  }
  if (grew) index();
  return grew;
}

// [shapes.bounds]
Bounds PieceSet::bounds() const {
  Bounds all = pieces_[0].bounds;
  for (const Proxy& piece : pieces_) all = merge(all, piece.bounds);
  return all;
}

void PieceSet::index() {
  tree_.clear();
  for (uint32_t i = 0; i < pieces_.size(); ++i) tree_.add(pieces_[i].bounds, i);
  tree_.build();
}

}  // namespace actionnet
