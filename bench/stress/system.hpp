// The benchmark's calls to the operating system.
#pragma once

#include <string>
#include <string_view>

namespace salvo::bench {

std::string processor_name();
std::string system_name();
bool errors_go_to_a_terminal();
bool has_x_display();

// Makes Ctrl-C and a request to terminate set `interrupted`, where they would have ended the program.
void catch_interrupts();
bool interrupted();

// lib/salvo/peer-NAME.so, beside the program's own folder. Peers are modules because SDL2 and SDL3 export the same
// names, and so that the program starts without their libraries.
class Module {
 public:
  explicit Module(std::string_view peer);  // what keeps it from loading is an Error
  void* function(const char* name) const;

 private:
  void* handle_;  // never closed, since a peer's library may leave threads and exit handlers behind
};

}  // namespace salvo::bench
