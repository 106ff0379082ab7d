#pragma once

#include <string>
#include <unordered_map>
#include <unordered_set>

namespace flowstep::sketch::python {

/// The lines of a Python program, and the names that it has used.
class Listing {
public:
    Listing();

    /// Breaks a long line within its brackets.
    void add(const std::string& line);
    /// Adds a line that ends in a colon, and indents the next.
    void open(const std::string& line);
    void close();
    void skipLine();

    /// A Python name that is like the node's, and is given out only once.
    std::string nameFor(const std::string& node);
    /// With the imports that the lines need.
    std::string text() const;

private:
    std::string m_text;
    int m_depth = 0;
    bool m_hasJustOpened = true;
    bool m_wantsBlankLine = false;
    std::unordered_set<std::string> m_names;
    std::unordered_map<std::string, int> m_numbers;
    std::unordered_set<std::string> m_modules;
};

bool isKeyword(std::string_view word);

} // namespace flowstep::sketch::python
