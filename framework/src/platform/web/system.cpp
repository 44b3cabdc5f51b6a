#include "platform/system.hpp"

#include <cstdio>

#include "platform/web/bridge.hpp"

namespace salvo {

std::string system_language() { return web::page()["language"].as<std::string>(); }
std::tm local_time(std::time_t time) { return *std::localtime(&time); }
void prepare_standard_streams() {}

void report_fatal_error(const std::string& program, const char* cause) {
  std::fprintf(stderr, "%s: %s\n", program.c_str(), cause);
}

}  // namespace salvo
