#include "ui/program/line_map.h"

#include <QList>

#include <algorithm>

namespace flowstep {
namespace {

using Lines = QList<QStringView>;

/// Past this, lines between the first and the last change only keep their distance from the first.
constexpr qsizetype mostLinePairs = 1'000'000;

/// The places of a longest run of lines that both have in the same order.
std::vector<std::pair<int, int>> commonLines(const Lines& before, const Lines& after) {
    const auto rows = static_cast<int>(before.size());
    const auto columns = static_cast<int>(after.size());
    std::vector<std::pair<int, int>> pairs;
    if (before.size() * after.size() > mostLinePairs)
        return pairs;
    std::vector longest(rows + 1, std::vector<int>(columns + 1));
    for (int row = rows - 1; row >= 0; --row)
        for (int column = columns - 1; column >= 0; --column)
            longest[row][column] =
                before[row] == after[column]
                    ? longest[row + 1][column + 1] + 1
                    : std::max(longest[row + 1][column], longest[row][column + 1]);
    for (int row = 0, column = 0; row < rows && column < columns;) {
        if (before[row] == after[column])
            pairs.emplace_back(row++, column++);
        else if (longest[row + 1][column] >= longest[row][column + 1])
            ++row;
        else
            ++column;
    }
    return pairs;
}

} // namespace

LineMap::LineMap(const QString& before, const QString& after) {
    const Lines old = QStringView(before).split('\n');
    const Lines now = QStringView(after).split('\n');
    const auto head = static_cast<int>(std::ranges::mismatch(old, now).in1 - old.begin());
    const auto tail = static_cast<int>(
        std::mismatch(old.rbegin(), old.rend() - head, now.rbegin(), now.rend() - head).first -
        old.rbegin());
    const Lines oldMiddle = old.mid(head, old.size() - head - tail);
    const Lines newMiddle = now.mid(head, now.size() - head - tail);
    std::vector<std::pair<int, int>> anchors = commonLines(oldMiddle, newMiddle);
    anchors.emplace_back(oldMiddle.size(), newMiddle.size());
    int next = 1;
    while (std::ssize(m_places) < head)
        m_places.push_back(next++);
    for (const auto& [row, column] : anchors) {
        while (std::ssize(m_places) < head + row)
            m_places.push_back(std::min(next++, head + column + 1));
        next = head + column + 1;
        m_places.push_back(next++);
    }
    while (std::ssize(m_places) < old.size())
        m_places.push_back(next++);
}

int LineMap::after(int line) const {
    return line >= 1 && line <= std::ssize(m_places) ? m_places[line - 1] : line;
}

int LineMap::before(int line) const {
    if (m_places.empty())
        return line;
    const auto later = std::ranges::upper_bound(m_places, line);
    return later != m_places.begin() && later[-1] == line
               ? static_cast<int>(later - m_places.begin())
               : 0;
}

} // namespace flowstep
