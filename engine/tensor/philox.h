#pragma once

#include <array>
#include <cstdint>

namespace flowstep {

/// Philox-4x32-10, keyed as TensorFlow keys it: a stream of 32-bit words, four to a block.
class Philox {
public:
    using Block = std::array<std::uint32_t, 4>;

    Philox(std::uint64_t seed, std::uint64_t seed2) : m_seed(seed), m_seed2(seed2) {}

    Block block(std::uint64_t index) const;
    std::uint32_t nextWord();
    /// Returns a stream that starts at the next whole block, and moves this one `blocks` on.
    Philox reserve(std::uint64_t blocks);

    /// The two seeds and the next whole block, which are all that `reserve` goes by.
    std::array<std::uint64_t, 3> position() const { return {m_seed, m_seed2, m_nextBlock}; }

private:
    std::uint64_t m_seed;
    std::uint64_t m_seed2;
    std::uint64_t m_nextBlock = 0;
    Block m_words{};
    std::size_t m_wordsUsed = m_words.size();
};

} // namespace flowstep
