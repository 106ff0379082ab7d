#pragma once

#include "engine/formats/file_streams.h"

// TFRecord files, which events files are too: a length, its checksum, the bytes, their checksum.
namespace flowstep::formats {

void writeRecord(OutputFile& file, std::string_view record);
/// Nothing at the end of the file. Fails with DataLoss on a damaged or cut-off record.
std::optional<std::string> readRecord(InputFile& file);

} // namespace flowstep::formats
