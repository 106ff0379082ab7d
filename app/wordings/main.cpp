// Prints the engine's sentences, a context and a text to each line, for
// scripts/update_translations.py.
#include "engine/protocol/catalogue.h"
#include "engine/sketch/kinds.h"

int main() {
    for (const auto part : flowstep::catalogueParts)
        for (const flowstep::Wording& wording : part)
            fmt::print("Catalogue {}\n", wording.english);
    fmt::print("Ops {}\n", flowstep::callExplanation);
    const flowstep::sketch::Kinds kinds;
    for (const auto& types : {kinds.all(), kinds.ops().all()})
        for (const flowstep::OpType* type : types)
            fmt::print("Ops {}\nOps {}\n", type->family, type->explanation);
}
