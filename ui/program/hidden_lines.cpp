#include "ui/program/hidden_lines.h"

#include <algorithm>

namespace flowstep {

HiddenLines::HiddenLines(SourceDocument& source) : QObject(&source), m_source(source) {
    connect(&source, &QTextDocument::contentsChange, this, &HiddenLines::followEdit);
}

void HiddenLines::hide(const std::vector<std::pair<int, int>>& spans) {
    if (spans.empty() && m_spans.empty())
        return;
    m_spans.clear();
    for (auto [first, last] : spans) {
        last = std::min(last, m_source.lastLine() - 1);
        if (first > last)
            continue;
        const auto [from, to] = m_source.rangeOfLines(first, last);
        QTextCursor anchor(&m_source);
        anchor.setPosition(from + 1);
        m_spans.push_back({anchor, to + 1 - from, m_source.textOf({from, to + 1})});
    }
    updateBlocks();
}

bool HiddenLines::startsLine(int position) const {
    const QTextBlock block = m_source.findBlock(position);
    return block.isValid() && block.position() == position && !m_source.continuesLine(block);
}

bool HiddenLines::isIntact(const Span& span) const {
    const TextRange range = span.range();
    return startsLine(range.from) && startsLine(range.to) && m_source.textOf(range) == span.text;
}

void HiddenLines::followEdit() {
    if (m_spans.empty())
        return;
    std::erase_if(m_spans, [this](const Span& span) { return !isIntact(span); });
    // When Qt joins or splits blocks, it may give either the visibility of the other.
    updateBlocks();
}

void HiddenLines::updateBlocks() {
    auto span = m_spans.begin();
    std::optional<TextRange> changed;
    for (QTextBlock block = m_source.begin(); block.isValid(); block = block.next()) {
        const int position = block.position();
        while (span != m_spans.end() && span->range().to <= position)
            ++span;
        const bool shows = span == m_spans.end() || position < span->range().from;
        if (block.isVisible() == shows)
            continue;
        block.setVisible(shows);
        changed = {changed ? changed->from : position, position + block.length()};
    }
    if (changed)
        m_source.markContentsDirty(changed->from, changed->to - changed->from);
}

std::vector<TextRange> HiddenLines::shownParts(TextRange range) const {
    std::vector<TextRange> parts;
    for (const Span& span : m_spans) {
        const TextRange hidden = span.range();
        if (const int end = std::min(hidden.from, range.to); range.from < end)
            parts.push_back({range.from, end});
        range.from = std::max(range.from, hidden.to);
    }
    if (range.from < range.to)
        parts.push_back(range);
    return parts;
}

bool HiddenLines::hidesPartOf(TextRange range) const {
    return std::ranges::any_of(m_spans, [&](const Span& span) {
        return span.range().from < range.to && range.from < span.range().to;
    });
}

int HiddenLines::nextShown(int position) const {
    for (const Span& span : m_spans)
        if (span.range().from <= position)
            position = std::max(position, span.range().to);
    return position;
}

int HiddenLines::previousShown(int position) const {
    for (auto span = m_spans.rbegin(); span != m_spans.rend(); ++span)
        if (position < span->range().to)
            position = std::min(position, span->range().from - 1);
    return position;
}

int HiddenLines::replaceShown(TextRange range, const QString& text) {
    std::vector<TextRange> parts = shownParts(range);
    // The line above hidden ones keeps its end, unless nothing at all is left of it.
    if (!parts.empty() && nextShown(parts[0].to) != parts[0].to &&
        (!text.isEmpty() || !startsLine(parts[0].from)))
        --parts[0].to;
    const int start = parts.empty() ? nextShown(range.from) : parts[0].from;
    QTextCursor edit(&m_source);
    edit.setPosition(start);
    edit.beginEditBlock();
    for (auto part = parts.rbegin(); part != parts.rend(); ++part)
        m_source.replace(*part, {});
    const int end = m_source.replace({start, start}, text);
    edit.endEditBlock();
    return nextShown(end);
}

void HiddenLines::changeShown(TextRange range,
                              const std::function<QString(const QString&)>& change) {
    const std::vector<TextRange> parts = shownParts(range);
    QTextCursor edit(&m_source);
    edit.setPosition(range.from);
    edit.beginEditBlock();
    for (auto part = parts.rbegin(); part != parts.rend(); ++part)
        m_source.change(*part, change(m_source.textOf(*part)));
    edit.endEditBlock();
}

} // namespace flowstep
