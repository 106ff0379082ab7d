#include "engine/ops/io/record_sources.h"

#include "engine/formats/records.h"
#include "engine/tensor/error.h"

#include <algorithm>

namespace flowstep {
namespace {

using formats::InputFile;

std::optional<Record> recordAt(const InputFile& file, std::int64_t place,
                               std::optional<std::string> value) {
    if (!value)
        return std::nullopt;
    return Record{fmt::format("{}:{}", file.path(), place), std::move(*value)};
}

} // namespace

void FixedLayout::validate() const {
    require(recordBytes > 0, "record_bytes must be above 0, not {}.", recordBytes);
    require(std::min({headerBytes, footerBytes, hopBytes}) >= 0,
            "header_bytes, footer_bytes and hop_bytes cannot be negative.");
    require(std::max(recordBytes, footerBytes) <= formats::maxPieceBytes,
            "record_bytes and footer_bytes must be below 2 GiB.");
}

RecordSource oneRecord(const std::string& key, std::string value) {
    return [record = Record{key, std::move(value), true}]() mutable { return std::move(record); };
}

RecordSource textLines(const std::string& path, formats::Compression compression,
                       std::int64_t headerLines) {
    const auto file = std::make_shared<InputFile>(path, compression);
    std::int64_t line = 0;
    while (line < headerLines && file->readLine())
        ++line;
    return [file, line]() mutable { return recordAt(*file, ++line, file->readLine()); };
}

RecordSource tfRecords(const std::string& path, formats::Compression compression) {
    return [file = std::make_shared<InputFile>(path, compression)] {
        const std::int64_t offset = file->position();
        return recordAt(*file, offset, formats::readRecord(*file));
    };
}

RecordSource fixedRecords(const std::string& path, formats::Compression compression,
                          const FixedLayout& layout) {
    const auto file = std::make_shared<InputFile>(path, compression);
    file->skip(layout.headerBytes);
    // Bytes are a record only if a footer's worth follows them, so that much is read ahead.
    return [file, layout, ahead = std::string(),
            number = std::int64_t{0}]() mutable -> std::optional<Record> {
        const std::int64_t needed = layout.recordBytes + layout.footerBytes;
        ahead += file->read(needed - std::ssize(ahead));
        if (std::ssize(ahead) < needed)
            return std::nullopt;
        std::string value = ahead.substr(0, layout.recordBytes);
        const std::int64_t hop = layout.hopBytes > 0 ? layout.hopBytes : layout.recordBytes;
        file->skip(hop - needed);
        ahead.erase(0, hop);
        return recordAt(*file, number++, std::move(value));
    };
}

} // namespace flowstep
