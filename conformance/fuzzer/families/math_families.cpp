#include "adapter/layers/math/math_operations.hpp"
#include "fuzzer/families/families.hpp"
#include "generator/generate.hpp"

namespace actionnet::kit {
namespace {

constexpr int math_cases_a_turn = 100;
using Integers = std::vector<int64_t>;

// Of an odd number, modulo 2^32. Each round doubles the bits that are right.
uint32_t inverse_of(uint32_t odd) {
  uint32_t inverse = odd;
  for (int round = 0; round < 4; ++round) inverse *= 2 - odd * inverse;
  return inverse;
}

// Rounding shows only at a tie or a whole result, which chance does not find among large numbers.
void aim_at_a_boundary(Rng& rng, std::string_view op, Integers& args) {
  const int64_t miss = rng.between(-1, 1);
  if (op.starts_with("div_") || op.starts_with("rem_")) {
    args[1] = edgy(rng, INT32_MIN, INT32_MAX);
    args[0] = args[1] * edgy(rng, INT32_MIN, INT32_MAX) + miss;
    args[0] += rng.pick<int64_t>({0, args[1] / 2});
  } else if (op.starts_with("shift_") && args[1] >= 1 && args[1] <= 61) {
    args[0] = (args[0] / 4 >> args[1] << args[1]) + (int64_t{1} << (args[1] - 1)) + miss;
  } else if (op == "isqrt") {
    const int64_t root = isqrt(std::max<int64_t>(args[0], 1));
    args[0] = root * root + miss;
  } else if (op == "scale") {
    args[1] = rng.between(1, 4 * q20_one) | 1;
    const uint32_t low = static_cast<uint32_t>(q20_one / 2 + miss) *
                         inverse_of(static_cast<uint32_t>(args[1])) % q20_one;
    args[0] = edgy(rng, -q20_one, q20_one) * q20_one + low;
  } else if (op == "project" || op == "along" || op.ends_with("rotate")) {
    const Vec2 direction = raw(rotation(rng.angle()));
    const size_t at = op == "along" ? 0 : 2;
    args[at] = direction.x;
    args[at + 1] = direction.y;
  }
}

bool is_legal(const MathOperation& operation, const Integers& args) {
  for (size_t i = 0; i < args.size(); ++i) {
    if (args[i] < operation.domains[i].low || args[i] > operation.domains[i].high) return false;
  }
  return operation.compute(args).error != "bad_request";
}

void draw_arithmetic(const MathOperation& operation, Draft& draft) {
  for (int i = 0; i < math_cases_a_turn; ++i) {
    Integers args;
    for (const auto [low, high] : operation.domains) args.push_back(edgy(draft.rng, low, high));
    if (draft.rng.one_in(3)) aim_at_a_boundary(draft.rng, operation.name, args);
    if (!is_legal(operation, args)) continue;
    Json decimals = Json::array();
    for (const int64_t value : args) decimals.push_back(std::to_string(value));
    draft.recorder.begin_case();
    draft.recorder.record("math." + std::string(operation.name), decimals);
  }
}

void draw_hashes(Draft& draft) {
  for (int i = 0; i < math_cases_a_turn / 4; ++i) {
    const Hex bytes{any_bytes(draft.rng, edgy(draft.rng, 0, 300))};
    draft.recorder.begin_case("math.xxhash32", bytes,
                              std::to_string(edgy(draft.rng, 0, UINT32_MAX)));
  }
}

void draw_seeds(Draft& draft) {
  for (int i = 0; i < math_cases_a_turn / 4; ++i) {
    draft.recorder.begin_case("math.random_seed",
                              Seed{static_cast<uint64_t>(edgy(draft.rng, INT64_MIN, INT64_MAX))});
  }
}

}  // namespace

Families math_families() {
  Families families;
  for (const MathOperation& operation : math_operations()) {
    families.push_back({"math", std::string(operation.name), math_clause(operation.name),
                        [&operation](Draft& draft) { draw_arithmetic(operation, draft); }});
  }
  families.push_back({"math", "xxhash32", "math.hash", draw_hashes});
  families.push_back({"math", "random_seed", "math.random-seed", draw_seeds});
  return families;
}

}  // namespace actionnet::kit
