#include "ui/program/brackets.h"

#include "ui/program/python_highlighter.h"

#include <QTextDocument>

#include <algorithm>

namespace flowstep {
namespace {

constexpr int farthestPartner = 100'000;
constexpr QStringView openingBrackets = u"([{";
constexpr QStringView closingBrackets = u")]}";

std::vector<int> bracketsIn(const PythonHighlighter& highlighter, const QTextBlock& block) {
    std::vector<int> positions;
    for (const PythonToken& token : highlighter.lex(block).tokens)
        if (token.kind == PythonToken::Kind::Bracket)
            positions.push_back(block.position() + token.start);
    return positions;
}

std::optional<BracketMatch> findPartner(const PythonHighlighter& highlighter, int bracket) {
    const QTextDocument& document = *highlighter.document();
    const bool goesForward = openingBrackets.contains(document.characterAt(bracket));
    const QStringView inward = goesForward ? openingBrackets : closingBrackets;
    const QStringView outward = goesForward ? closingBrackets : openingBrackets;
    const QChar wanted = outward[inward.indexOf(document.characterAt(bracket))];
    int depth = 0;
    for (QTextBlock block = document.findBlock(bracket); block.isValid();
         block = goesForward ? block.next() : block.previous()) {
        if (std::abs(block.position() - bracket) > farthestPartner)
            return std::nullopt;
        std::vector<int> positions = bracketsIn(highlighter, block);
        if (!goesForward)
            std::ranges::reverse(positions);
        for (const int position : positions) {
            if (goesForward ? position < bracket : position > bracket)
                continue;
            const QChar found = document.characterAt(position);
            depth += inward.contains(found) ? 1 : -1;
            if (depth == 0)
                return BracketMatch{bracket,
                                    found == wanted ? std::optional(position) : std::nullopt};
        }
    }
    return BracketMatch{bracket, std::nullopt};
}

} // namespace

std::optional<BracketMatch> matchBracket(const PythonHighlighter& highlighter, int caret) {
    const std::vector<int> near = bracketsIn(highlighter, highlighter.document()->findBlock(caret));
    for (const int position : {caret - 1, caret})
        if (std::ranges::binary_search(near, position))
            return findPartner(highlighter, position);
    return std::nullopt;
}

} // namespace flowstep
