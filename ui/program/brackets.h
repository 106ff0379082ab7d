#pragma once

#include <optional>

namespace flowstep {

class PythonHighlighter;

/// Positions in the document.
struct BracketMatch {
    int bracket = 0;
    std::optional<int> partner; ///< None if it is missing, or of another kind.
};

/// The bracket just before the caret, or else the one just after it. Brackets in strings and
/// comments do not count. Gives nothing if the partner is too far away to be found quickly.
std::optional<BracketMatch> matchBracket(const PythonHighlighter& highlighter, int caret);

} // namespace flowstep
