#include "actionnet/kit/command_main.hpp"

int main(int argc, char** argv) { return actionnet::kit::command_main(argc, argv); }
