#include "tests/ops/op_sample.h"

namespace flowstep::samples {
namespace {

Attrs ofReals() {
    return {{"element_dtype", DType::Float64}};
}

Outputs itemsOfAList(Scene& s) {
    const Ints shape{3};
    Output list = s.op("TensorListReserve", {shape, 1}, ofReals())[0];
    list = s.op("TensorListResize", {list, 3})[0];
    list = s.op("TensorListSetItem", {list, 1, s.reals({3})})[0];
    list = s.op("TensorListScatterIntoExistingList", {list, s.reals({2, 3}), Ints{2, 0}})[0];
    return {s.op("TensorListGetItem", {list, 2, shape}, ofReals())[0],
            s.op("TensorListGather", {list, Ints{0, 1}, shape}, ofReals())[0],
            s.op("TensorListElementShape", {list}, {{"shape_type", DType::Int32}})[0],
            s.op("TensorListLength", {list})[0]};
}

Outputs endOfAList(Scene& s) {
    const Output empty = s.op("EmptyTensorList", {Ints{3}, -1}, ofReals())[0];
    const Output list = s.op("TensorListPushBack", {empty, s.reals({3})})[0];
    return {s.op("TensorListPopBack", {list, Ints{3}}, ofReals())[1]};
}

} // namespace

void addTensorListSamples(Samples& all) {
    all.addGraph("TensorListReserve TensorListResize TensorListSetItem TensorListGetItem "
                 "TensorListScatterIntoExistingList TensorListGather TensorListElementShape "
                 "TensorListLength",
                 itemsOfAList);
    all.addGraph("EmptyTensorList TensorListPushBack TensorListPopBack", endOfAList);
    const auto addStacked = [&](const std::string& type, auto inputs) {
        all.addGraph(type + " TensorListStack", [=](Scene& s) {
            return s.op("TensorListStack", {s.op(type, inputs(s))[0], Ints{3}}, ofReals());
        });
    };
    addStacked("TensorListFromTensor", INPUTS(s.reals({2, 3}), Ints{3}));
    addStacked("TensorListScatter", INPUTS(s.reals({2, 3}), Ints{1, 0}, Ints{3}));
    addStacked("TensorListScatterV2", INPUTS(s.reals({2, 3}), Ints{1, 0}, Ints{3}, 4));
    all.addGraph("TensorListSplit TensorListConcatV2", [](Scene& s) {
        const Ints shape{-1, 2};
        const Output list = s.op("TensorListSplit", {s.reals({3, 2}), shape, Ints{1, 2}})[0];
        return s.op("TensorListConcatV2", {list, shape, Ints{}}, ofReals());
    });

    all.addGraph("OptionalFromValue OptionalGetValue", [](Scene& s) {
        return s.op(
            "OptionalGetValue", {s.op("OptionalFromValue", {Outputs{s.ints({2}, {1, 2})}})[0]},
            {{"output_types", DTypes{DType::Int32}}, {"output_shapes", Shapes{PartialShape{2}}}});
    });
    all.add("OptionalNone", INPUTS());
    all.add("FakeParam", INPUTS(), {{"dtype", DType::Float32}, {"shape", PartialShape{2}}});
}

} // namespace flowstep::samples
