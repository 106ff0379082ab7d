#include "engine/formats/records.h"

#include "engine/formats/checksum.h"
#include "engine/tensor/error.h"

namespace flowstep::formats {
namespace {

void writeChecked(OutputFile& file, std::string_view bytes) {
    file.write(bytes);
    file.write(bytesOf(Checksum().add(bytes).value()));
}

void check(InputFile& file, std::string_view bytes, std::int64_t recordStart) {
    const std::string stored = file.read(sizeof(std::uint32_t));
    if (stored.size() < sizeof(std::uint32_t))
        fail(ErrorCode::DataLoss, "'{}' is truncated: it ends inside the record at byte {}.",
             file.path(), recordStart);
    if (stored != bytesOf(Checksum().add(bytes).value()))
        fail(ErrorCode::DataLoss, "The record at byte {} of '{}' is corrupted.{}", recordStart,
             file.path(),
             recordStart == 0 ? " The file may be compressed, or no TFRecord file." : "");
}

} // namespace

void writeRecord(OutputFile& file, std::string_view record) {
    writeChecked(file, bytesOf(std::uint64_t{record.size()}));
    writeChecked(file, record);
}

std::optional<std::string> readRecord(InputFile& file) {
    const std::int64_t start = file.position();
    std::int64_t length = 0;
    const std::string header = file.read(sizeof length);
    if (header.empty())
        return std::nullopt;
    check(file, header, start);
    header.copy(reinterpret_cast<char*>(&length), sizeof length);
    std::string record = file.read(length);
    check(file, record, start);
    return record;
}

} // namespace flowstep::formats
