#include "engine/ops/math/random/random_draws.h"

namespace flowstep {

Philox streamOfSeed(const Tensor& seed) {
    require(seed.shape() == Shape{2}, "A seed must have the shape [2], not {}.", seed.shape());
    // One round of the generator spreads a poor seed over the key and the counter.
    constexpr std::uint64_t mixingKey = 0x02461e29'3ec8f720;
    const Ints parts = seed.toInts();
    const Philox::Block mixed = Philox(mixingKey, parts[1]).block(parts[0]);
    return {std::uint64_t{mixed[1]} << 32 | mixed[0], std::uint64_t{mixed[3]} << 32 | mixed[2]};
}

Philox statelessStream(const KernelContext& context) {
    if (!context.node().type().ends_with("V2"))
        return streamOfSeed(context.input(context.node().type() == "StatelessMultinomial" ? 2 : 1));
    constexpr std::int64_t philox = 1;
    constexpr std::int64_t automatic = 3;
    if (const std::int64_t algorithm = context.input(3).toInt();
        algorithm != philox && algorithm != automatic)
        fail(ErrorCode::Unimplemented, "Flowstep has only the Philox generator, not number {}.",
             algorithm);
    require(context.input(2).size() >= 2, "The counter needs two numbers.");
    const auto counter = context.input(2).values<std::uint64_t>();
    return skipped({context.input(1).item<std::uint64_t>(), counter[1]}, counter[0]);
}

} // namespace flowstep
