#include "engine/formats/npy.h"

#include "engine/formats/checksum.h"
#include "engine/formats/files.h"
#include "engine/formats/tensor_proto.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <re2/re2.h>

namespace flowstep::formats {
namespace {

constexpr std::string_view magic = "\x93NUMPY";
constexpr std::size_t alignment = 64;

char kindOf(DType dtype) {
    return dtype == DType::Bool ? 'b'
           : isComplex(dtype)   ? 'c'
           : isFloating(dtype)  ? 'f'
           : isUnsigned(dtype)  ? 'u'
                                : 'i';
}

struct Header {
    char order = '<';
    char kind = 'f';
    std::int64_t width = 0;
    bool isFortran = false;
    Shape shape;
};

/// Takes it off the front of `bytes`.
Header takeHeader(std::string_view& bytes) {
    require(bytes.size() > 12 && bytes.starts_with(magic), "It is no .npy file.");
    const std::size_t lengthBytes = bytes[magic.size()] == 1 ? 2 : 4;
    std::uint32_t length = 0;
    bytes.copy(reinterpret_cast<char*>(&length), lengthBytes, magic.size() + 2);
    bytes.remove_prefix(magic.size() + 2 + lengthBytes);
    const std::string text(bytes.substr(0, length));
    bytes.remove_prefix(text.size());

    Header header;
    std::string sizes;
    require(RE2::PartialMatch(text, R"('descr': *'([<>|=])([biufcS])(\d+)')", &header.order,
                              &header.kind, &header.width) &&
                RE2::PartialMatch(text, R"('shape': *\(([\d, L]*)\))", &sizes),
            "It holds neither numbers nor byte strings.");
    header.isFortran = RE2::PartialMatch(text, "'fortran_order': *True");
    for (const auto size : absl::StrSplit(sizes, absl::ByAnyChar(", L"), absl::SkipEmpty()))
        require(absl::SimpleAtoi(size, &header.shape.emplace_back()), "Its shape is too large.");
    return header;
}

/// The elements in row-major order, and little-endian.
std::string inOurOrder(const Header& header, std::string_view bytes) {
    std::string ordered(bytes);
    const std::int64_t count = header.shape.elementCount();
    for (std::int64_t source = 0; header.isFortran && source < count; ++source) {
        std::int64_t target = 0;
        std::int64_t rest = source;
        for (const std::int64_t size : header.shape) {
            target = target * size + rest % size;
            rest /= size;
        }
        bytes.copy(&ordered[target * header.width], header.width, source * header.width);
    }
    const std::int64_t word = header.kind == 'c' ? header.width / 2 : header.width;
    for (auto at = ordered.begin(); header.order == '>' && ordered.end() - at >= word && word > 0;
         at += word)
        std::reverse(at, at + word);
    return ordered;
}

Tensor decode(std::string_view bytes) {
    const Header header = takeHeader(bytes);
    const std::int64_t count = header.shape.elementCount();
    require(header.width > 0 && std::ssize(bytes) / header.width >= count,
            "It is cut off: its shape is {}, but only {} bytes follow.", header.shape,
            bytes.size());
    require(std::ssize(bytes) == count * header.width,
            "More follows its first array, as when several are saved into one file.");
    const std::string data = inOurOrder(header, bytes);
    if (header.kind == 'S') {
        Tensor texts(DType::String, header.shape);
        for (std::int64_t index = 0; index < count; ++index) {
            const std::string padded = data.substr(index * header.width, header.width);
            texts.mutableValues<std::string>()[index] =
                padded.substr(0, padded.find_last_not_of('\0') + 1);
        }
        return texts;
    }
    for (const DType dtype : allDTypes())
        if (kindOf(dtype) == header.kind && byteWidth(dtype) == header.width)
            return tensorFromBytes(dtype, header.shape, data);
    fail(ErrorCode::InvalidArgument, "Its dtype {}{} is none of TensorFlow's.", header.kind,
         header.width);
}

} // namespace

Tensor readNpy(const std::string& path) {
    const std::string bytes = readFile(path);
    try {
        return decode(bytes);
    } catch (const Error& error) {
        fail(error.code(), "Cannot read '{}'. {}", path, error.what());
    }
}

void writeNpy(const std::string& path, const Tensor& tensor) {
    require(!isHandle(tensor.dtype()), "A {} has no value to save.", tensor.dtype());
    char kind = kindOf(tensor.dtype());
    std::size_t width = byteWidth(tensor.dtype());
    std::string data(rawBytes(tensor));
    if (tensor.dtype() == DType::String) {
        kind = 'S';
        width = 1;
        for (const std::string& text : tensor.values<std::string>())
            width = std::max(width, text.size());
        for (const std::string& text : tensor.values<std::string>())
            data.append(text).append(width - text.size(), '\0');
    }
    std::string sizes;
    for (const std::int64_t size : tensor.shape())
        sizes += fmt::format("{}, ", size);
    std::string header = fmt::format("{{'descr': '{}{}{}', 'fortran_order': False, 'shape': ({})}}",
                                     width == 1 || kind == 'S' ? '|' : '<', kind, width, sizes);
    header.append(alignment - 1 - (magic.size() + 4 + header.size()) % alignment, ' ') += '\n';
    const auto length = static_cast<std::uint16_t>(header.size());
    replaceFile(path, fmt::format("{}\1{}{}{}{}", magic, '\0', bytesOf(length), header, data));
}

} // namespace flowstep::formats
