#include <iostream>

#include "adapter/adapter.hpp"

int main(int argc, char** /*argv*/) {
  if (argc > 1) {
    std::cerr
        << "actionnet-adapter takes no arguments. It answers adapter requests, one JSON object a\n"
           "line, from standard input. Try: actionnet certify -- actionnet-adapter\n";
    return 2;
  }
  std::ios::sync_with_stdio(false);
  actionnet::kit::Adapter().serve(std::cin, std::cout);
  return 0;
}
