// Prints the engine's sentences, a context and a text to each line, for
// scripts/update_translations.py.
#include "engine/ops/standard_ops.h"
#include "engine/protocol/catalogue.h"
#include "engine/sketch/kinds.h"

int main() {
    for (const auto part : flowstep::catalogueParts)
        for (const flowstep::Wording& wording : part)
            fmt::print("Catalogue {}\n", wording.english);
    for (const std::string_view text :
         {flowstep::callExplanation, flowstep::branchExplanation, flowstep::loopExplanation})
        fmt::print("Ops {}\n", text);
    const flowstep::sketch::Kinds kinds;
    const flowstep::OpRegistry ops = flowstep::graphFileOps();
    for (const auto& types : {kinds.all(), ops.all()})
        for (const flowstep::OpType* type : types)
            fmt::print("Ops {}\nOps {}\n", type->family, type->explanation);
}
