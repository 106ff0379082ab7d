// A queue or a dataset holds only dense tensors, so a sparse one goes through it packed.
#include "engine/formats/tensor_proto.h"
#include "engine/ops/array/array_support.h"
#include "engine/ops/sparse/sparse_ops.h"

#include <map>

namespace flowstep {
namespace {

/// The indices, the values and the dense shape.
using SparseParts = std::array<Tensor, 3>;

SparseParts sparseInput(const KernelContext& k) {
    SparseParts parts{k.input(0), k.input(1), k.input(2)};
    require(parts[1].rank() == 1 && parts[2].rank() == 1 &&
                parts[0].shape() == Shape{parts[1].size(), parts[2].size()},
            "Indices of shape {} do not fit values of shape {} and a dense shape of {} sizes.",
            parts[0].shape(), parts[1].shape(), parts[2].size());
    return parts;
}

/// One for each index of the first axis.
std::vector<SparseParts> sparseRowsOf(const SparseParts& whole) {
    const Ints sizes = whole[2].toInts();
    require(sizes.size() > 1, "A batch of sparse tensors needs at least two axes.");
    const std::int64_t rank = std::ssize(sizes);
    const auto indices = whole[0].values<std::int64_t>();
    std::vector<Ints> entries(std::max<std::int64_t>(Shape{sizes[0]}.elementCount(), 0));
    for (std::int64_t entry = 0; entry < whole[1].size(); ++entry) {
        const std::int64_t row = indices[entry * rank];
        require(0 <= row && row < sizes[0], "The index {} lies outside the batch of {}.", row,
                sizes[0]);
        entries[row].push_back(entry);
    }
    const Tensor inner = Tensor::vector(Ints(sizes.begin() + 1, sizes.end()));
    std::vector<SparseParts> rows;
    for (const Ints& own : entries) {
        const Tensor tuples = takeAlong(whole[0], 0, own);
        const View view = View::of(tuples.shape()).narrowed(1, 1, rank - 1);
        rows.push_back({copyOf(tuples, view, view.shape), takeAlong(whole[1], 0, own), inner});
    }
    return rows;
}

/// Stacks them in the shape `batch`, with each axis as long as it is in the longest.
void setStacked(KernelContext& k, const std::vector<SparseParts>& all, const Shape& batch) {
    require(!all.empty(), "There must be at least one sparse tensor.");
    Ints sizes(batch.begin(), batch.end());
    sizes.resize(batch.rank() + all[0][2].size());
    Ints indices;
    std::int64_t count = 0;
    for (const SparseParts& parts : all)
        count += parts[1].size();
    Tensor values(k.outputDType(1), {count});
    for (std::int64_t number = 0, filled = 0; const SparseParts& parts : all) {
        const Ints own = parts[2].toInts();
        require(parts[1].dtype() == values.dtype(), "A sparse tensor holds {}, not {}.",
                parts[1].dtype(), values.dtype());
        require(own.size() + batch.rank() == sizes.size() &&
                    parts[0].size() == parts[1].size() * std::ssize(own),
                "The sparse tensors of a batch must have one rank.");
        for (std::size_t axis = 0; axis < own.size(); ++axis)
            sizes[batch.rank() + axis] = std::max(sizes[batch.rank() + axis], own[axis]);
        Ints place(batch.rank());
        for (std::int64_t axis = batch.rank() - 1, rest = number++; axis >= 0;
             rest /= batch[axis--])
            place[axis] = rest % batch[axis];
        for (std::int64_t entry = 0; entry < parts[1].size(); ++entry) {
            const auto tuple =
                parts[0].values<std::int64_t>().subspan(entry * own.size(), own.size());
            indices.insert(indices.end(), place.begin(), place.end());
            indices.insert(indices.end(), tuple.begin(), tuple.end());
        }
        copyElements(parts[1], 0, values, filled, parts[1].size());
        filled += parts[1].size();
    }
    k.setOutput(0, Tensor::vector(indices).reshaped({count, std::ssize(sizes)}));
    k.setOutput(1, std::move(values));
    k.setOutput(2, Tensor::vector(sizes));
}

struct PackedTensor : Resource {
    explicit PackedTensor(Tensor tensor) : tensor(std::move(tensor)) {}
    Tensor tensor;
};

void setPacked(KernelContext& k, const std::vector<SparseParts>& all, const Shape& shape) {
    Tensor& packed = k.allocateOutput(0, shape);
    for (std::int64_t index = 0; const SparseParts& parts : all)
        for (const Tensor& part : parts)
            copyElements(
                packed.dtype() == DType::String
                    ? Tensor::scalar(formats::serializeTensor(part))
                    : Tensor::handle(std::make_shared<PackedTensor>(part.clone()), DType::Variant),
                0, packed, index++, 1);
}

void unpackSparse(KernelContext& k) {
    const Tensor& packed = k.input(0);
    require(packed.rank() > 0 && packed.dim(-1) == 3,
            "Packed sparse tensors have the shape [..., 3], not {}.", packed.shape());
    const Tensor flat = packed.reshaped({packed.size()});
    std::vector<SparseParts> all(packed.size() / 3);
    for (std::int64_t index = 0; index < packed.size(); ++index)
        all[index / 3][index % 3] = packed.dtype() == DType::String
                                        ? formats::parseTensor(flat.values<std::string>()[index])
                                        : flat.row(index).resourceAs<PackedTensor>().tensor;
    setStacked(k, all, packed.shape().slice(0, packed.rank() - 1));
}

/// Keeps sparse tensors while their numbers go through a queue.
struct SparseStore : Resource {
    std::int64_t put(const SparseParts& parts) {
        kept[nextNumber] = {parts[0].clone(), parts[1].clone(), parts[2].clone()};
        return nextNumber++;
    }

    std::map<std::int64_t, SparseParts> kept;
    std::int64_t nextNumber = 0;
};

void storeRows(KernelContext& k) {
    Ints numbers;
    for (const SparseParts& row : sparseRowsOf(sparseInput(k)))
        numbers.push_back(k.state<SparseStore>().put(row));
    k.setOutput(0, Tensor::vector(numbers));
}

void takeStored(KernelContext& k) {
    require(k.input(0).rank() == 1, "The handles must be a vector, not of shape {}.",
            k.input(0).shape());
    std::vector<SparseParts> all;
    for (const std::int64_t number : k.input(0).toInts()) {
        const auto taken = k.state<SparseStore>().kept.extract(number);
        require(!taken.empty(), "No sparse tensor is kept under the handle {}.", number);
        all.push_back(taken.mapped());
    }
    setStacked(k, all, k.input(0).shape());
}

Shapes sparseShapes(const ShapeContext& /*c*/) {
    return {{unknownSize, unknownSize}, {unknownSize}, {unknownSize}};
}

} // namespace

void addSparsePackingOps(OpRegistry& registry) {
    constexpr std::string_view packs = "sparse_indices: int64, sparse_values: T, sparse_shape: "
                                       "int64 -> serialized_sparse: out_type";
    constexpr std::string_view packing = "T: type; out_type: {string, variant} = string";
    constexpr std::string_view storing = "T: type; container: string =; shared_name: string =";
    constexpr std::string_view unpacks = "Makes one sparse tensor of several that were packed.";
    for (const OpDef& op : std::initializer_list<OpDef>{
             {"SerializeSparse",
              "Packs a sparse tensor, so that it can go where only dense ones can.", packs, packing,
              [](const ShapeContext&) { return Shapes{{3}}; },
              [](KernelContext& k) { setPacked(k, {sparseInput(k)}, {3}); }, noGradient},
             {"SerializeManySparse", "Packs each row of a sparse tensor.", packs, packing,
              [](const ShapeContext&) {
                  return Shapes{{unknownSize, 3}};
              },
              [](KernelContext& k) {
                  const auto rows = sparseRowsOf(sparseInput(k));
                  setPacked(k, rows, {std::ssize(rows), 3});
              },
              noGradient},
             {"DeserializeSparse", unpacks,
              "serialized_sparse: Tserialized -> sparse_indices: int64, sparse_values: dtype, "
              "sparse_shape: int64",
              "dtype: type; Tserialized: {string, variant} = string", sparseShapes, unpackSparse,
              noGradient},
             {"DeserializeManySparse", unpacks,
              "serialized_sparse: string -> sparse_indices: int64, sparse_values: dtype, "
              "sparse_shape: int64",
              "dtype: type", sparseShapes, unpackSparse, noGradient},
             {"AddSparseToTensorsMap",
              "Keeps a sparse tensor, and gives a number that can go through a queue in its place.",
              "sparse_indices: int64, sparse_values: T, sparse_shape: int64 -> sparse_handle: "
              "int64",
              storing, scalarShapes,
              [](KernelContext& k) {
                  k.setOutput(0, Tensor::scalar(k.state<SparseStore>().put(sparseInput(k))));
              },
              noGradient, OpRole::Stateful},
             {"AddManySparseToTensorsMap",
              "Keeps each row of a sparse tensor, and gives numbers that can go through a queue.",
              "sparse_indices: int64, sparse_values: T, sparse_shape: int64 -> sparse_handles: "
              "int64",
              storing, [](const ShapeContext&) { return Shapes{{unknownSize}}; }, storeRows,
              noGradient, OpRole::Stateful},
             {"TakeManySparseFromTensorsMap",
              "Makes one sparse tensor of those that were kept under these numbers.",
              "sparse_handles: int64 -> sparse_indices: int64, sparse_values: dtype, sparse_shape: "
              "int64",
              "dtype: type; container: string =; shared_name: string =", sparseShapes, takeStored,
              noGradient, OpRole::Stateful}})
        registry.add(op);
}

} // namespace flowstep
