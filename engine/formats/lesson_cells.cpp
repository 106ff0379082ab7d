#include "engine/formats/lesson_cells.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>
#include <nlohmann/json.hpp>
#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>

namespace flowstep::formats {
namespace {

CellSettings settingsIn(const std::string& marker) {
    static const RE2 setting(R"re((\w+)=(?:"([^"]*)"|(\S+)))re");
    CellSettings settings;
    re2::StringPiece rest(marker);
    std::string key;
    std::string quoted;
    std::string bare;
    while (RE2::FindAndConsume(&rest, setting, &key, &quoted, &bare))
        settings[key] = quoted + bare;
    return settings;
}

CellSettings notebookSettings(const std::string& text) {
    const auto book = nlohmann::json::parse(text, nullptr, false);
    if (!book.contains("cells"))
        return {};
    for (const auto& cell : book["cells"]) {
        if (!cell.contains("cell_type") || cell["cell_type"] != "markdown" ||
            !cell.contains("metadata"))
            continue;
        CellSettings settings;
        for (const auto& [key, value] : cell["metadata"].items())
            if (value.is_primitive())
                settings[key] = value.is_string() ? value.get<std::string>() : value.dump();
        return settings;
    }
    return {};
}

/// Empty for another kind of file, or one that cannot be read.
std::string programText(const std::string& path) {
    constexpr std::uintmax_t mostBytes = 64 << 20;
    std::error_code error;
    if ((!path.ends_with(".py") && !path.ends_with(".ipynb")) ||
        std::filesystem::file_size(path, error) > mostBytes)
        return {};
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    return text.str();
}

} // namespace

std::vector<Cell> cellsOf(std::string_view program) {
    static const RE2 marker(R"(# ?%%(\s.*)?)", RE2::Latin1);
    std::vector<Cell> cells(1);
    int number = 0;
    const absl::string_view text =
        absl::StripPrefix({program.data(), program.size()}, "\xEF\xBB\xBF");
    for (const absl::string_view raw : absl::StrSplit(text, '\n')) {
        ++number;
        const std::string line(absl::StripAsciiWhitespace(raw));
        const bool isCode = !line.empty() && line[0] != '#';
        if (RE2::FullMatch(line, marker))
            cells.push_back(
                {true, line.find("[markdown]") != std::string::npos, settingsIn(line), number});
        else if (isCode && cells.back().isMarkdown)
            cells.push_back({.firstLine = number});
        else if (cells.back().isMarkdown)
            cells.back().text +=
                std::string(absl::StripPrefix(absl::StripPrefix(line, "#"), " ")) + '\n';
        if (isCode)
            cells.back().codeLines.push_back(number);
        cells.back().lastLine = number;
    }
    return cells;
}

LineSpans textLinesOf(std::string_view program) {
    LineSpans spans;
    if (program.find("[markdown]") == std::string_view::npos)
        return spans;
    const std::vector<Cell> cells = cellsOf(program);
    for (const Cell& cell : cells)
        if (cell.hasMarker)
            spans.emplace_back(cell.firstLine, cell.isMarkdown ? cell.lastLine : cell.firstLine);
    return std::ranges::any_of(cells, &Cell::isMarkdown) ? spans : LineSpans();
}

int codeLineNumber(const LineSpans& textLines, int line) {
    int number = line;
    for (const auto& [first, last] : textLines) {
        if (first <= line && line <= last)
            return 0;
        number -= last < line ? last - first + 1 : 0;
    }
    return number;
}

bool mayBeLesson(const std::string& path) {
    static const RE2 link(R"(\]\(([A-Za-z]+):[^/])", RE2::Latin1);
    const auto hasClaim = [](const std::string& text) {
        re2::StringPiece rest(text);
        for (std::string kind; RE2::FindAndConsume(&rest, link, &kind);)
            if (!isLinkScheme(kind))
                return true;
        return false;
    };
    const std::string text = programText(path);
    if (path.ends_with(".ipynb"))
        return hasClaim(text);
    return std::ranges::any_of(cellsOf(text), [&](const Cell& cell) {
        return cell.isMarkdown &&
               (hasClaim(cell.text) || cell.settings.contains("seed") ||
                cell.settings.contains("role") || cell.settings.contains("until"));
    });
}

bool isLinkScheme(std::string_view scheme) {
    constexpr std::array<std::string_view, 8> schemes{"http",   "https", "ftp",  "file",
                                                      "mailto", "doi",   "data", "attachment"};
    return std::ranges::count(schemes, scheme) > 0;
}

CellSettings openingSettingsOf(const std::string& path) {
    const std::string text = programText(path);
    if (path.ends_with(".ipynb"))
        return notebookSettings(text);
    for (const Cell& cell : cellsOf(text))
        if (cell.isMarkdown)
            return cell.settings;
    return {};
}

} // namespace flowstep::formats
