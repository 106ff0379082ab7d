#pragma once

#include <string_view>
#include <unistd.h>

// Output that cannot be written must end in a status other than 0, and name its cause.
namespace flowstep {

/// Makes a write to a closed pipe, to a closed stream or past a limit fail like any other.
void prepareStandardStreams();

/// Writes a command's whole report, and gives the status with which the command must end.
int printOutput(std::string_view text, int status = 0, int descriptor = STDOUT_FILENO);

/// The status with which to end after a program or a graph has printed by itself.
int statusAfterPrinting(int status);

} // namespace flowstep
