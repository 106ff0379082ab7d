#pragma once

#include "engine/debug/checks/check.h"

namespace flowstep::checks {

/// The findings of one program. Each is recorded as it is added, and one mistake is one finding.
class FindingList {
public:
    static constexpr std::size_t mostFindings = 200;

    explicit FindingList(Runtime& runtime) : m_runtime(runtime) {}

    const Findings& all() const { return m_findings; }
    /// Gives its place in the list, or that of an earlier finding of the same mistake. It is `noId`
    /// if a comment on its line silences it, or the list is full.
    int add(Finding finding);

private:
    bool isSilenced(const Finding& finding) const;

    Runtime& m_runtime;
    Findings m_findings;
};

/// For a terminal, in several lines. `path` stands in for the file of a finding that has no line.
std::string findingText(const Finding& finding, const std::vector<event::FileLoaded>& files,
                        const std::string& path = {});

} // namespace flowstep::checks
