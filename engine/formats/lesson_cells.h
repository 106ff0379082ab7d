#pragma once

#include <map>
#include <string>
#include <vector>

// The cells of a program that is a lesson; docs/lessons.md has the format.
namespace flowstep::formats {

using CellSettings = std::map<std::string, std::string>;

struct Cell {
    bool hasMarker = false;
    bool isMarkdown = false;
    CellSettings settings;
    int firstLine = 1; ///< That of its marker.
    int lastLine = 0;
    std::string text; ///< Of Markdown, without the comment signs.
    std::vector<int> codeLines;
};

/// Code that follows Markdown with no marker is a cell too.
std::vector<Cell> cellsOf(std::string_view program);

/// Those of the first Markdown cell of a program or a notebook. None if it cannot be read.
CellSettings openingSettingsOf(const std::string& path);

} // namespace flowstep::formats
