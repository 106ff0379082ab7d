#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <stdexcept>
#include <string>

namespace flowstep {

enum class ErrorCode : std::uint8_t {
    // TensorFlow's status codes, which a program sees as tf.errors.*.
    Cancelled = 1,
    Unknown = 2,
    InvalidArgument = 3,
    DeadlineExceeded = 4,
    NotFound = 5,
    AlreadyExists = 6,
    PermissionDenied = 7,
    ResourceExhausted = 8,
    FailedPrecondition = 9,
    Aborted = 10,
    OutOfRange = 11,
    Unimplemented = 12,
    Internal = 13,
    Unavailable = 14,
    DataLoss = 15,
    Unauthenticated = 16,
    // Misuse of the API, which a program sees as Python's exception of that name.
    Value = 32,
    Type,
    Key,
    Lookup,
    Index,
    Runtime,
    Attribute,
    NotImplemented,
};

/// The name of the exception class that a program sees, such as "OutOfRangeError".
std::string_view exceptionName(ErrorCode code);

class Error : public std::runtime_error {
public:
    Error(ErrorCode code, const std::string& message) : runtime_error(message), m_code(code) {}
    ErrorCode code() const { return m_code; }

private:
    ErrorCode m_code;
};

[[noreturn]] void throwFormatted(ErrorCode code, fmt::string_view format, fmt::format_args args);

fmt::string_view textOfFormat(const auto& format) {
#if FMT_VERSION >= 100000
    return format.get();
#else
    return format;
#endif
}

template <class... Args>
[[noreturn]] void fail(ErrorCode code, fmt::format_string<const Args&...> format,
                       const Args&... args) {
    throwFormatted(code, textOfFormat(format), fmt::make_format_args(args...));
}

/// Fails with InvalidArgument. Out of a shape rule at build time that becomes a ValueError.
template <class... Args>
void require(bool holds, fmt::format_string<const Args&...> format, const Args&... args) {
    if (!holds) [[unlikely]]
        throwFormatted(ErrorCode::InvalidArgument, textOfFormat(format),
                       fmt::make_format_args(args...));
}

/// Base for the fmt formatter of a type that has a `toString` function.
struct ToStringFormatter {
    static constexpr auto parse(fmt::format_parse_context& context) { return context.begin(); }
    template <class T>
    auto format(const T& value, fmt::format_context& context) const {
        return fmt::format_to(context.out(), "{}", toString(value));
    }
};

} // namespace flowstep
