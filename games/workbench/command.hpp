#pragma once

namespace salvo::workbench {

int pattern_command(int argc, const char* const* argv);  // `salvo pattern`; gives the exit status

}  // namespace salvo::workbench
