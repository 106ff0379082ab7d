#include "engine/debug/checks/check_list.h"
#include "engine/protocol/catalogue.h"

namespace flowstep::checks {
namespace {

/// Reports a hang as a finding, with the code of its cause, at the first line that its waits name.
class HangCheck final : public Check {
public:
    Findings programHangs(const Diagnosis& diagnosis) override {
        Finding finding{diagnosis.code, diagnosis.cause, diagnosis.fix, diagnosis.rootOps};
        if (!diagnosis.isCertain)
            finding.why =
                makeMessage("report.out_of_patience", diagnosis.code, toText(diagnosis.cause));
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
