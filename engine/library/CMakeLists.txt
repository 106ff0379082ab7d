flowstep_library(flowstep_library PUBLIC flowstep_ops PRIVATE absl::strings)
target_precompile_headers(
    flowstep_library PRIVATE <absl/container/inlined_vector.h> <fmt/core.h> <algorithm> <functional>
    <map> <memory> <optional> <span> <unordered_map> <variant>)
