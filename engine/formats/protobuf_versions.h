#pragma once

#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/stubs/common.h>

#include <string_view>

// All that differs between protobuf 21 and the later ones, which are built on Abseil.
#if GOOGLE_PROTOBUF_VERSION >= 4022000
#include <absl/log/globals.h>
#include <utf8_validity.h>
#endif

namespace flowstep::formats {

#if GOOGLE_PROTOBUF_VERSION >= 4022000

/// While it lives, a parser does not print its complaints.
struct QuietParsing {
    absl::log_internal::ScopedMinLogLevel level{absl::LogSeverityAtLeast::kFatal};
};

struct TextErrorCollector : google::protobuf::io::ErrorCollector {
    virtual void note(int line, std::string_view message) = 0;
    void RecordError(int line, int /*column*/, absl::string_view message) override {
        note(line, message);
    }
};

inline bool isUtf8(const std::string& text) {
    return utf8_range::IsStructurallyValid(text);
}

#else

using QuietParsing = google::protobuf::LogSilencer;

struct TextErrorCollector : google::protobuf::io::ErrorCollector {
    virtual void note(int line, std::string_view message) = 0;
    void AddError(int line, int /*column*/, const std::string& message) override {
        note(line, message);
    }
};

inline bool isUtf8(const std::string& text) {
    return google::protobuf::internal::IsStructurallyValidUTF8(text);
}

#endif

} // namespace flowstep::formats
