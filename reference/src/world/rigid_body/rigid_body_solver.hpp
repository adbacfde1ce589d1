#pragma once

#include "actionnet/internal/world/solver.hpp"

namespace actionnet {

/// The `physics` module as a Solver. Its state is `State::world`, and its commands have types
/// and kinds of their own, since both are older than the interface. Each file of this folder has
/// one group of its functions.
class RigidBodySolver final : public Solver {
 public:
  constexpr RigidBodySolver() : Solver("rigid_body", 0x63) {}

  std::span<const Section* const> sections() const override;
  Refusal check(const State& state, const State& legal) const override;

  void on_start(const SolverContext& context) const override;
  void on_leave(const SolverContext& context, Seat seat) const override;
  void on_join(const SolverContext& context, Seat seat) const override;
  void step(const SolverContext& context) const override;

  Refusal check_command(std::span<const uint8_t> data) const override;
  Refusal apply(const SolverContext& context, std::span<const uint8_t> data) const override;
  /// One of the kinds 1 to 9 and 11 to 20.
  static Refusal apply_typed(const Game& game, State& state, const Command& command);

  std::optional<Vec2> viewpoint_of(const State& state, Seat seat) const override;
  std::unique_ptr<InterestIndex> make_interest_index(const Schema& schema) const override;

  void blend(const State& earlier, const State& later, int32_t subticks,
             Picture& picture) const override;
  void replace_owned(Seat seat, const Picture& source, Picture& picture) const override;

  void clear_level(Authority& server) const override;
  void restore_level(const Schema& schema, const State& first, Authority& server) const override;
};

/// [shapes.world] The order of the geometries.
[[nodiscard]] Refusal check_geometries(const World& world);
/// [shapes.world] The joints, their cache and the characters. The bodies must be legal.
[[nodiscard]] Refusal check_attachments(const World& world);

}  // namespace actionnet
