#pragma once

// One line of the reference's trace: how it is printed, and how lines are selected.

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "actionnet/internal/base/trace.hpp"
#include "adapter/json.hpp"

namespace actionnet::kit {

using trace::RecordId;

/// One turn of a loop, such as round 2 or the soft pass.
struct LoopTurn {
  std::string_view loop;
  std::string turn;
};

struct TraceLine {
  std::string_view clause;
  RecordId subject;
  int point = trace::no_point;
  std::vector<LoopTurn> loops;  ///< The outermost first.
  std::vector<std::pair<std::string_view, trace::Value>> values;
};

/// Such as "physics.impact pair=4,5 point=0 stage=4 round=1: overshoot=180000 end_speed=300000".
std::string trace_text(const TraceLine& line);
Json trace_json(const TraceLine& line);

/// "body 5", "pair 4,5", or empty.
std::string subject_text(RecordId subject);

/// A line is selected if it matches an item of each list that is not empty.
struct TraceFilter {
  std::vector<RecordId> subjects;  ///< A body matches its pairs too. A pair may be in either order.
  std::vector<std::string> clauses;
  std::vector<int> stages;
};

bool selects(const TraceFilter& filter, const TraceLine& line);

}  // namespace actionnet::kit
