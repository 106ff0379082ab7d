#pragma once

#include <QString>

#include <vector>

namespace flowstep {

/// Where the lines of a text stand after it was edited. Lines count from 1.
class LineMap {
public:
    /// Each stays where it is.
    LineMap() = default;
    LineMap(const QString& before, const QString& after);

    /// A line that was changed keeps its place among its neighbours.
    int after(int line) const;
    /// 0 for a line that is new.
    int before(int line) const;

private:
    std::vector<int> m_places;
};

} // namespace flowstep
