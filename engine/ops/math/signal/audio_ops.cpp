#include "engine/ops/math/math_ops.h"
#include "engine/ops/math/signal/fourier.h"
#include "engine/ops/op_support.h"

#include <algorithm>
#include <bit>
#include <numbers>

// The front end of speech models: from a WAV file to its cepstral coefficients.
namespace flowstep {
namespace {

/// Little-endian.
std::uint32_t numberAt(std::string_view bytes, std::size_t place, std::size_t width) {
    require(place + width <= bytes.size(), "The WAV file is cut off.");
    std::uint32_t number = 0;
    while (width-- > 0)
        number = number << 8 | static_cast<std::uint8_t>(bytes[place + width]);
    return number;
}

std::string_view chunkOf(std::string_view file, std::string_view name) {
    constexpr std::size_t head = 8;
    require(file.starts_with("RIFF") && file.find("WAVE") == head, "These bytes are no WAV file.");
    for (std::size_t place = head + 4; place + head <= file.size();) {
        const std::size_t size = numberAt(file, place + 4, 4);
        require(size <= file.size() - place - head, "The WAV file is cut off.");
        if (file.substr(place, 4) == name)
            return file.substr(place + head, size);
        place += head + size + size % 2;
    }
    fail(ErrorCode::InvalidArgument, "The WAV file has no '{}' chunk.", name);
}

Shapes wavShapes(const ShapeContext& c) {
    c.input(0).withRank(0);
    const Dims sizes{c.attr<std::int64_t>("desired_samples"),
                     c.attr<std::int64_t>("desired_channels")};
    require(std::ranges::min(sizes) >= unknownSize, "A desired size must be -1 or more.");
    return {sizes, PartialShape::scalar()};
}

/// Samples that are missing are silent, and channels that are missing repeat the last.
void decodeWav(KernelContext& k) {
    const std::string_view format = chunkOf(k.input(0).item<std::string>(), "fmt ");
    const std::string_view data = chunkOf(k.input(0).item<std::string>(), "data");
    const std::int64_t channels = numberAt(format, 2, 2);
    require(numberAt(format, 0, 2) == 1 && numberAt(format, 14, 2) == 16 && channels > 0,
            "Only a WAV file of 16-bit PCM samples can be decoded.");
    const std::int64_t samples = std::ssize(data) / 2 / channels;
    const auto sizeOr = [&](std::string_view attribute, std::int64_t own) {
        return k.attr<std::int64_t>(attribute) < 0 ? own : k.attr<std::int64_t>(attribute);
    };
    Tensor audio = Tensor::zeros(
        DType::Float32, {sizeOr("desired_samples", samples), sizeOr("desired_channels", channels)});
    float* out = audio.mutableValues<float>().data();
    for (std::int64_t sample = 0; sample < std::min(samples, audio.dim(0)); ++sample)
        for (std::int64_t channel = 0; channel < audio.dim(1); ++channel) {
            const std::int64_t index = sample * channels + std::min(channel, channels - 1);
            *out++ = static_cast<std::int16_t>(numberAt(data, 2 * index, 2)) / 0x1p15F;
        }
    k.setOutput(0, std::move(audio));
    k.setOutput(1, Tensor::scalar(static_cast<std::int32_t>(numberAt(format, 4, 4))));
}

Shapes spectrogramShape(const ShapeContext& c) {
    const PartialShape audio = c.input(0).withRank(2);
    const auto window = c.attr<std::int64_t>("window_size");
    const auto stride = c.attr<std::int64_t>("stride");
    require(1 < window && window <= INT32_MAX && stride > 0,
            "A window of {} and a stride of {} make no spectrogram.", window, stride);
    const std::int64_t frames = audio.dim(0) == unknownSize ? unknownSize
                                : audio.dim(0) < window     ? 0
                                                            : 1 + (audio.dim(0) - window) / stride;
    return {{audio.dim(1), frames,
             static_cast<std::int64_t>(std::bit_ceil<std::uint64_t>(window) / 2 + 1)}};
}

void makeSpectrogram(KernelContext& k) {
    Tensor& result = k.allocateOutput(0, k.inferShape());
    if (result.size() == 0)
        return;
    const auto window = k.attr<std::int64_t>("window_size");
    const auto stride = k.attr<std::int64_t>("stride");
    const bool isSquared = k.attr<bool>("magnitude_squared");
    const auto audio = k.input(0).values<float>();
    const std::int64_t channels = result.dim(0);
    std::vector<Complex128> frame(std::bit_ceil<std::uint64_t>(window));
    FourierTransform transform(frame.size());
    float* out = result.mutableValues<float>().data();
    for (std::int64_t channel = 0; channel < channels; ++channel)
        for (std::int64_t number = 0; number < result.dim(1); ++number) {
            std::ranges::fill(frame, 0);
            for (std::int64_t index = 0; index < window; ++index) // A periodic Hann window.
                frame[index] = audio[(number * stride + index) * channels + channel] *
                               (1 - std::cos(2 * std::numbers::pi * index / window)) / 2;
            transform.forward(frame);
            for (const Complex128 bin : std::span(frame).first(result.dim(2)))
                *out++ = static_cast<float>(isSquared ? std::norm(bin) : std::abs(bin));
        }
}

Shapes cepstrumShape(const ShapeContext& c) {
    c.input(1).withRank(0);
    const auto count = c.attr<std::int64_t>("dct_coefficient_count");
    require(0 < count && count <= c.attr<std::int64_t>("filterbank_channel_count"),
            "dct_coefficient_count must be from 1 to the number of the filterbank's channels.");
    return {c.input(0).withRank(3).slice(0, 2).concatenated({count})};
}

/// The logarithm of what each of some triangles, evenly spaced on the mel scale, takes of a frame.
Floats melEnergies(const KernelContext& k, std::span<const float> powers) {
    const auto melOf = [](double hertz) { return 1127 * std::log1p(hertz / 700); };
    const double low = k.attr<double>("lower_frequency_limit");
    const double high = k.attr<double>("upper_frequency_limit");
    const auto count = k.attr<std::int64_t>("filterbank_channel_count");
    require(0 <= low && low < high && k.input(1).toInt() > 0 && powers.size() > 1,
            "The frequency limits, the sample rate and the spectrogram do not fit together.");
    const double hertzPerBin = k.input(1).toDouble() / 2 / static_cast<double>(powers.size() - 1);
    const double spacing = (melOf(high) - melOf(low)) / static_cast<double>(count + 1);
    Floats energies(count + 2); // With room for what falls off either end.
    for (std::size_t bin = 0; bin < powers.size(); ++bin) {
        if (bin < std::floor(1.5 + low / hertzPerBin) || bin > high / hertzPerBin)
            continue;
        const double place = (melOf(bin * hertzPerBin) - melOf(low)) / spacing;
        const std::int64_t below = std::min(static_cast<std::int64_t>(place), count);
        energies[below] += std::sqrt(powers[bin]) * (below + 1 - place);
        energies[below + 1] += std::sqrt(powers[bin]) * (place - below);
    }
    for (double& energy : energies)
        energy = std::log(std::max(energy, 1e-12));
    return {energies.begin() + 1, energies.end() - 1};
}

void makeCepstrum(KernelContext& k) {
    Tensor& result = k.allocateOutput(0, k.inferShape());
    const std::int64_t bins = k.input(0).dim(2);
    float* out = result.mutableValues<float>().data();
    for (std::int64_t frame = 0; frame < result.dim(0) * result.dim(1); ++frame) {
        const Floats energies =
            melEnergies(k, k.input(0).values<float>().subspan(frame * bins, bins));
        const auto count = static_cast<double>(energies.size());
        for (std::int64_t order = 0; order < result.dim(2); ++order) {
            double sum = 0;
            for (std::size_t band = 0; band < energies.size(); ++band)
                sum += energies[band] * std::cos(std::numbers::pi * order * (band + 0.5) / count);
            *out++ = static_cast<float>(sum * std::sqrt(2 / count));
        }
    }
}

} // namespace

void addAudioOps(OpRegistry& registry) {
    registry.add({.type = "DecodeWav",
                  .explanation = "Turns the bytes of a WAV file into samples from -1 to 1.",
                  .signature = "contents: string -> audio: float32, sample_rate: int32",
                  .attributes = "desired_channels: int = -1; desired_samples: int = -1",
                  .shape = wavShapes,
                  .kernel = decodeWav});
    registry.add(
        {.type = "AudioSpectrogram",
         .explanation = "Tells how strong each frequency is in each short stretch of sound.",
         .signature = "input: float32 -> spectrogram: float32",
         .attributes = "window_size: int; stride: int; magnitude_squared: bool = false",
         .shape = spectrogramShape,
         .kernel = makeSpectrogram});
    registry.add(
        {.type = "Mfcc",
         .explanation = "Sums each frame of a spectrogram up in a few numbers that suit speech.",
         .signature = "spectrogram: float32, sample_rate: int32 -> output: float32",
         .attributes = "upper_frequency_limit: float = 4000; lower_frequency_limit: float = 20; "
                       "filterbank_channel_count: int = 40; dct_coefficient_count: int = 13",
         .shape = cepstrumShape,
         .kernel = makeCepstrum});
}

} // namespace flowstep
