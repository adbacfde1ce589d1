#include "cli/flags/flags.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <cstdlib>

namespace actionnet::kit {

CLI::Validator whole_number(uint64_t low, uint64_t high) {
  const auto check = [low, high](std::string& text) -> std::string {
    uint64_t number = 0;
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (problem != std::errc{} || end != text.data() + text.size() || number < low ||
        number > high) {
      return fmt::format("{} is not a whole number from {} to {}", text, low, high);
    }
    text = std::to_string(number);
    return "";
  };
  return {check, ""};
}

int64_t Quantity::read(std::string_view text) const {
  const std::string digits(text);
  char* end = nullptr;
  const double number = std::strtod(digits.c_str(), &end);
  const bool is_in_range = number >= low && number <= high;  // Unlike NaN.
  if (end == digits.c_str() || (*end != 0 && std::string_view(end) != unit) || !is_in_range) {
    throw CLI::ValidationError(
        fmt::format("{} is not a number from {} to {} {}", text, low, high, unit));
  }
  return std::llround(number * static_cast<double>(scale));
}

}  // namespace actionnet::kit
