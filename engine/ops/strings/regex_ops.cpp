#include "engine/ops/strings/string_support.h"

#include <re2/re2.h>

namespace flowstep {
namespace {

/// The "Static" ops have as attributes what the others take as inputs.
const std::string& setting(const KernelContext& k, int input, std::string_view name) {
    return k.inputCount() > input ? k.input(input).item<std::string>() : k.attr<std::string>(name);
}

struct Pattern : RE2 {
    explicit Pattern(const KernelContext& k) : RE2(setting(k, 1, "pattern"), RE2::Quiet) {
        require(ok(), "'{}' is no regular expression: {}", pattern(), error());
    }
};

void replace(KernelContext& k) {
    const Pattern pattern(k);
    const std::string& rewrite = setting(k, 2, "rewrite");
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
