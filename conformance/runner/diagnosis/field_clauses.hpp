#pragma once

#include <array>
#include <string>
#include <string_view>

#include "runner/judging/mismatch.hpp"

namespace actionnet::kit {

/// The clause that defines the part of an answer that differs, where that says more than
/// `otherwise`.
inline std::string clause_for(std::string_view op, const Mismatch& mismatch,
                              std::string_view otherwise) {
  struct Row {
    std::string_view op;
    std::string_view part_of_path;
    std::string_view clause;
  };
  constexpr std::array<Row, 33> rows{{
      {"physics.flight", ".start.linear", "physics.drag"},
      {"physics.flight", ".gain", "physics.gravity"},
      {"physics.flight", ".bounds", "physics.bounds"},
      {"physics.rows", ".colour", "physics.solve-order"},
      {"physics.rows", ".friction", "physics.materials"},
      {"physics.rows", ".restitution", "physics.materials"},
      {"physics.room", ".brake", "physics.brake"},
      {"physics.room", "contacts", "physics.room"},
      {"physics.paths", ".mean", "physics.rest"},
      {"physics.paths", ".end", "physics.rest"},
      {"physics.paths", ".path", "physics.parting"},
      {"physics.tick", "bodies", "physics.finish"},
      {"physics.tick", "contacts", "physics.contact-events"},
      {"physics.tick", "overlaps", "physics.sensors"},
      {"physics.tick", "events", "physics.contact-events"},
      {"shapes.flight", ".start", "character.flight"},
      {"shapes.rows", ".surface_speed", "shapes.conveyor"},
      {"shapes.rows", ".rolling", "shapes.rolling"},
      {"shapes.rows", ".turn_", "shapes.stiffening"},
      {"shapes.tick", "events", "shapes.events"},
      {"shapes.tick", "overlaps", "shapes.events"},
      {"shapes.tick", ".idle", "shapes.still"},
      {"joints.rows", ".weight", "joints.inertia"},
      {"joints.rows", ".share", "joints.sides"},
      {"joints.rows", ".reach", "joints.sides"},
      {"joints.rows", ".turn_radius", "joints.sides"},
      {"joints.rows", ".colour", "joints.order"},
      {"joints.rows", ".effort", "joints.effort"},
      {"joints.rows", ".pull", "joints.spring"},
      {"joints.rows", ".damping", "joints.spring"},
      {"joints.rows", ".strength", "joints.strength"},
      {"joints.rows", ".mass", "joints.response"},
      {"rollback.reconcile", "depth", "rollback.reconcile"},
  }};
  if ((op == "rollback.start" || op == "rollback.load") &&
      mismatch.actual.starts_with("error other_game")) {
    return "rollback.schema";
  }
  if (op == "physics.tick" && mismatch.path.starts_with("events")) {
    if (mismatch.only_order) return "physics.event-order";
    if ((mismatch.expected + mismatch.actual).find("sensor_") != std::string::npos) {
      return "physics.sensors";
    }
  }
  for (const Row& row : rows) {
    if (row.op == op && mismatch.path.find(row.part_of_path) != std::string::npos) {
      return std::string(row.clause);
    }
  }
  return std::string(otherwise);
}

}  // namespace actionnet::kit
