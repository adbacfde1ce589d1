// faulty-port FAULT [TEXT]: the reference's adapter, which misbehaves at each request that contains
// TEXT, or at every one after hello.

#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <iostream>
#include <regex>

#include "adapter/adapter.hpp"

namespace {

std::string replaced(const std::string& text, const char* pattern, const char* with) {
  return std::regex_replace(text, std::regex(pattern), with);
}

std::string misbehave(const std::string& fault, const std::string& reply) {
  if (fault == "exit") {
    std::cerr << "panic: \x1b[31mindex <out> of range \xEF\xBF\xBF\n";
    std::_Exit(7);
  }
  if (fault == "signal") std::raise(SIGKILL);
  while (fault == "hang") pause();
  while (fault == "endless-lines") std::cout << "spam spam spam spam\n";
  while (fault == "endless-line") std::cout << std::string(1 << 16, 'x');
  if (fault == "rubbish") return "\xff\xfe gibberish\n";
  if (fault == "broken-json") return reply.substr(0, reply.size() - 1) + "\n";
  if (fault == "deep-json") {
    return R"({"id":2,"ok":)" + std::string(100'000, '[') + std::string(100'000, ']') + "}\n";
  }
  if (fault == "no-newline") return reply;
  if (fault == "wrong-id") return replaced(reply, R"("id":\d+)", R"("id":999999999)") + "\n";
  if (fault == "no-result") return replaced(reply, R"("ok")", R"("result")") + "\n";
  if (fault == "unquoted") return replaced(reply, R"re("ok":"(-?\d+)")re", R"("ok":$1)") + "\n";
  if (fault == "unsupported") {
    return replaced(reply, "\"(ok|error)\".*", R"("error":"unsupported"})") + "\n";
  }
  if (fault == "wrong-hash") return replaced(reply, R"("hash":"....)", R"("hash":"0000)") + "\n";
  if (fault == "wrong-event-hash") {
    return replaced(reply, R"("events":"....)", R"("events":"0000)") + "\n";
  }
  if (fault == "math-only") {
    return replaced(reply, R"("layers":\[.*\])", R"("layers":["math"])") + "\n";
  }
  if (fault == "markup") {
    return replaced(reply, "actionnet-reference", R"(<script>&\u001b[2J\"]]>)") + "\n";
  }
  if (fault == "chatty") {
    return "\uFEFFEngine v4 {debug}\r\n{\"log\":\"hi\"}\r\n\r\n[{main}] 12:00: " + reply +
           "\x1b[0m\r\n";
  }
  std::abort();
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> args(argv + 1, argv + argc);
  const std::string trigger = args.size() > 1 ? args[1] : "\"args\"";
  actionnet::kit::Adapter adapter;
  for (std::string line; std::getline(std::cin, line);) {
    const std::string reply = adapter.reply_to(line);
    std::cout << (line.find(trigger) == std::string::npos ? reply + "\n"
                                                          : misbehave(args.at(0), reply))
              << std::flush;
  }
  return 0;
}
