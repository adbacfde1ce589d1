// [rooms.view]

#include <algorithm>

#include "actionnet/internal/rooms/interest.hpp"

namespace actionnet {

bool RoomVisibility::has_opened(BodyId body) const {
  const Player* own = find_player(state_, seat());
  if (own == nullptr) return false;
  if (!open_) open_ = game_.inventories().open_by(state_, seat());
  return own->body == body || std::find(open_->begin(), open_->end(), body) != open_->end();
}

Interest::Interest(const RoomGame& game) : game_(game), sections_(features_of(game.schema())) {
  for (const Solver* solver : game.schema().solvers) {
    if (auto index = solver->make_interest_index(game.schema())) {
      indices_.push_back(std::move(index));
    }
  }
}

void Interest::index(const State& state) {
  state_ = &state;
  for (const auto& index : indices_) index->index(state);
}

void Interest::make_view(Viewer viewer, std::vector<BodyId>& shown, State& view,
                         const State* last) {
  const RoomVisibility visibility(game_, *state_, viewer);
  StateView made{visibility, *state_, last != nullptr ? *last : view, shown, {}, view};
  for (const auto& index : indices_) index->select(made);
  for (const Section* section : sections_.all()) section->copy_visible(made);
}

}  // namespace actionnet
