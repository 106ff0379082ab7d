#include "engine/debug/checks/check_list.h"

namespace flowstep::checks {
namespace {

/// Reports a hang as a finding, with the code of its cause, at the first line that its waits name.
class HangCheck final : public Check {
public:
    Findings programHangs(const Diagnosis& diagnosis) override {
        Finding finding{diagnosis.code, diagnosis.cause, diagnosis.fix, diagnosis.rootOps};
        for (const WaitLink& link : diagnosis.chain)
            for (const SourceLine line : {link.threadLine, link.opLine})
                finding.line = finding.line.isKnown() ? finding.line : line;
        return {finding};
    }
};

} // namespace

std::unique_ptr<Check> hangCheck() {
    return std::make_unique<HangCheck>();
}

} // namespace flowstep::checks
