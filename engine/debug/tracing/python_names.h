#pragma once

#include "engine/graph/node.h"
#include "engine/protocol/build_events.h"

#include <map>

namespace flowstep::checks {

/// A statement that gives a name to what a TensorFlow call or an operator has built.
struct NamingStatement {
    SourceLine line;
    std::string name;
    bool isOnlyOne = false; ///< No other statement of the file assigns to that name.
    /// A line may make several variables and placeholders, each with a name of its own. Then this
    /// is its place among them, and else `noId`.
    int part = noId;
    int partCount = 0;
};

/// What the user calls a node. This goes by the text of the program, so it needs no traced lines.
class PythonNames {
public:
    /// The list may grow.
    explicit PythonNames(const std::vector<event::FileLoaded>& files) : m_files(files) {}

    void add(const NamingStatement& statement);

    /// Its Python name, or else its name in the graph. A variable's read goes by the variable's.
    std::string of(const Node& node) const;
    std::string of(Output tensor) const;
    /// The same with the line that built it, as in "flat (train.py:9)".
    std::string placed(const Node& node) const;
    /// As in "train.py:9". Empty if the line is unknown.
    std::string place(SourceLine line) const;

private:
    const NamingStatement* statementOf(const Node& node) const;
    std::string described(const Node& node, const std::string& place) const;

    const std::vector<event::FileLoaded>& m_files;
    std::map<std::tuple<int, int, int>, NamingStatement> m_statements; ///< By file, line and part.
};

/// The names, parted by `separator`. The middle of a long list is left out.
std::string listOf(const Strings& names, std::string_view separator = ", ");

} // namespace flowstep::checks
