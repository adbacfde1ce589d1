#include "actionnet/kit/adapter_main.hpp"

int main(int argc, char** argv) { return actionnet::kit::adapter_main(argc, argv); }
