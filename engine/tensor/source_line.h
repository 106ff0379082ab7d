#pragma once

namespace flowstep {

/// A place in the user's own files. File 0 is the program itself, and lines count from 1.
struct SourceLine {
    int file = 0;
    int line = 0;

    bool isKnown() const { return line > 0; }
    bool operator==(const SourceLine&) const = default;
};

} // namespace flowstep
