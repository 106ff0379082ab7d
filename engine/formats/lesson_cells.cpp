#include "engine/formats/lesson_cells.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>
#include <nlohmann/json.hpp>
#include <re2/re2.h>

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

CellSettings openingSettingsOf(const std::string& path) {
    constexpr std::uintmax_t mostBytes = 64 << 20;
    std::error_code error;
    if ((!path.ends_with(".py") && !path.ends_with(".ipynb")) ||
        std::filesystem::file_size(path, error) > mostBytes)
        return {};
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    if (path.ends_with(".ipynb"))
        return notebookSettings(text.str());
    for (const Cell& cell : cellsOf(text.str()))
        if (cell.isMarkdown)
            return cell.settings;
    return {};
}

} // namespace flowstep::formats
