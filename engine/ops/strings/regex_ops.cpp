#include "engine/ops/strings/string_support.h"

#include <absl/strings/ascii.h>
#include <re2/re2.h>

namespace flowstep {
namespace {

/// The "Static" ops have as attributes what the others take as inputs.
const std::string& setting(const KernelContext& k, int input, std::string_view name) {
    k.validate();
    return k.inputCount() > input ? k.input(input).item<std::string>() : k.attr<std::string>(name);
}

/// A group that the pattern lacks stands for nothing. RE2 would replace nothing at all.
std::string withoutMissingGroups(std::string rewrite, int groupCount) {
    for (std::size_t place = 0; (place = rewrite.find('\\', place)) != std::string::npos;) {
        const char next = rewrite[place + 1];
        if (absl::ascii_isdigit(next) && next - '0' > groupCount)
            rewrite.erase(place, 2);
        else
            place += 2;
    }
    return rewrite;
}

struct Pattern : RE2 {
    explicit Pattern(const KernelContext& k) : RE2(setting(k, 1, "pattern"), RE2::Quiet) {
        require(ok(), "'{}' is no regular expression: {}", pattern(), error());
    }
};

void replace(KernelContext& k) {
    const Pattern pattern(k);
    const std::string rewrite =
        withoutMissingGroups(setting(k, 2, "rewrite"), pattern.NumberOfCapturingGroups());
    const bool replacesAll = k.attr<bool>("replace_global");
    mapStrings(k, [&](std::string text) {
        if (replacesAll)
            RE2::GlobalReplace(&text, pattern, rewrite);
        else
            RE2::Replace(&text, pattern, rewrite);
        return text;
    });
}

void match(KernelContext& k) {
    const Pattern pattern(k);
    mapStrings(k, [&](const std::string& text) { return RE2::FullMatch(text, pattern); });
}

} // namespace

void addRegexOps(OpRegistry& registry) {
    constexpr std::string_view replaces =
        "Replaces what a regular expression finds in each string.";
    constexpr std::string_view matches = "Tells which strings match a regular expression in full.";
    registry.add(perElementOp("RegexReplace", replaces,
                              "input: string, pattern: string, rewrite: string -> output: string",
                              "replace_global: bool = true", replace));
    registry.add(perElementOp("StaticRegexReplace", replaces, stringToString,
                              "pattern: string; rewrite: string; replace_global: bool = true",
                              replace));
    registry.add(perElementOp("RegexFullMatch", matches,
                              "input: string, pattern: string -> output: bool", {}, match));
    registry.add(perElementOp("StaticRegexFullMatch", matches, "input: string -> output: bool",
                              "pattern: string", match));
}

} // namespace flowstep
