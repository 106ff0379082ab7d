#include "engine/tensor/error.h"

#include <array>

namespace flowstep {

std::string_view exceptionName(ErrorCode code) {
    static constexpr std::array statusNames{
        "CancelledError",        "UnknownError",           "InvalidArgumentError",
        "DeadlineExceededError", "NotFoundError",          "AlreadyExistsError",
        "PermissionDeniedError", "ResourceExhaustedError", "FailedPreconditionError",
        "AbortedError",          "OutOfRangeError",        "UnimplementedError",
        "InternalError",         "UnavailableError",       "DataLossError",
        "UnauthenticatedError"};
    static constexpr std::array builtinNames{"ValueError",     "TypeError",          "KeyError",
                                             "LookupError",    "IndexError",         "RuntimeError",
                                             "AttributeError", "NotImplementedError"};
    const auto number = static_cast<std::size_t>(code);
    return code < ErrorCode::Value
               ? statusNames.at(number - static_cast<std::size_t>(ErrorCode::Cancelled))
               : builtinNames.at(number - static_cast<std::size_t>(ErrorCode::Value));
}

void throwFormatted(ErrorCode code, fmt::string_view format, fmt::format_args args) {
    throw Error(code, fmt::vformat(format, args));
}

} // namespace flowstep
