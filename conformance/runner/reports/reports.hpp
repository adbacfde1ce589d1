#pragma once

#include <string>
#include <string_view>

#include "runner/judging/outcome.hpp"

namespace actionnet::kit {

/// For a terminal: the earliest causes in full, then the certificate.
std::string text_report(const Report& report);
/// Only the causes.
std::string causes_text(const Report& report);
std::string json_report(const Report& report);
std::string junit_report(const Report& report);
/// One page with no script and no link to anything else, so that any CI server will show it.
std::string html_report(const Report& report);

/// A clause's Markdown, with its tables as tables and the rest as it is written.
std::string clause_html(std::string_view markdown);

/// The expected and the actual world over each other, as an SVG element.
std::string draw_states(const BothStates& states);

inline constexpr int64_t report_format = 1;

// For the JSON of every command.
Json port_json(const PortIdentity& port);

}  // namespace actionnet::kit
