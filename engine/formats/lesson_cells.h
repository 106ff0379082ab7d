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

/// Each is a first and a last line.
using LineSpans = std::vector<std::pair<int, int>>;

/// Those of the Markdown and of the markers. A program with no Markdown has none.
LineSpans textLinesOf(std::string_view program);
/// The window numbers the lines without those of the text, which get 0.
int codeLineNumber(const LineSpans& textLines, int line);

/// Whether the file has a setting or a link that may be meant for a lesson.
bool mayBeLesson(const std::string& path);
/// Whether a link that begins so is an ordinary one, and no claim.
bool isLinkScheme(std::string_view scheme);

/// Those of the first Markdown cell of a program or a notebook. None if it cannot be read.
CellSettings openingSettingsOf(const std::string& path);

} // namespace flowstep::formats
