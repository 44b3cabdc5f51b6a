// The running program and its user, as the operating system tells of them.
#pragma once

#include <ctime>
#include <string>

namespace salvo {

std::string system_language();  // a locale's name, such as "zh_CN.UTF-8" or "zh-CN"; "en" when there is none
std::tm local_time(std::time_t time);

// Called first by every program. Afterwards the standard streams carry bytes unchanged, to the terminal or pipe that
// started the program, and a write that fails is an error like any other, not a signal.
void prepare_standard_streams();

// Prints "PROGRAM: CAUSE" on standard error, or shows it in a message box where a program has no such stream.
void report_fatal_error(const std::string& program, const char* cause);

}  // namespace salvo
