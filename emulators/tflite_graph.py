"""Rewrites a TFLite pose model as ONNX, because neither OpenCV nor onnxruntime reads it as it is.

Only the operators of those models are known. Inside the graph, images have their channels first.
"""

from math import prod
from typing import Any

import numpy as np
import onnx
import tflite
from numpy.typing import NDArray
from onnx import helper, numpy_helper
from scipy.sparse import csr_array

_TYPES = {0: np.float32, 1: np.float16, 2: np.int32}
_INDEX_VECTORS = {1: tflite.Int32Vector, 2: tflite.Uint16Vector, 3: tflite.Uint8Vector}
_OPTIONS = {
    "ADD": tflite.AddOptions,
    "CONV_2D": tflite.Conv2DOptions,
    "DEPTHWISE_CONV_2D": tflite.DepthwiseConv2DOptions,
    "MAX_POOL_2D": tflite.Pool2DOptions,
}
_CLIPS = {1: (0.0, np.inf), 3: (0.0, 6.0)}  # the fused activations ReLU and ReLU6
_FIRST, _LAST = [0, 3, 1, 2], [0, 2, 3, 1]


def as_onnx(content: bytes, channels_first: bool) -> bytes:
    """`channels_first` is for the input. The outputs stay as they are, in the same order."""
    graph = _Graph(tflite.Model.GetRootAs(content))
    source = graph.source
    shape = graph.shape(source.Inputs(0))
    graph.names[source.Inputs(0)] = (
        "image" if channels_first else graph.add("Transpose", "image", perm=_FIRST)
    )
    for index in range(source.OperatorsLength()):
        graph.translate(source.Operators(index))
    outputs = [
        helper.make_tensor_value_info(graph.channels_last(i), 1, graph.shape(i))
        for i in source.OutputsAsNumpy()
    ]
    shape = [shape[axis] for axis in _FIRST] if channels_first else shape
    image = helper.make_tensor_value_info("image", 1, shape)
    whole = helper.make_graph(graph.nodes, "pose", [image], outputs, graph.weights)
    model = helper.make_model(whole, ir_version=8, opset_imports=[helper.make_opsetid("", 13)])
    return bytes(model.SerializeToString())


class _Graph:
    def __init__(self, model: Any) -> None:
        self._model, self.source = model, model.Subgraphs(0)
        self.nodes: list[onnx.NodeProto] = []
        self.weights: list[onnx.TensorProto] = []
        self.names: dict[int, str] = {}
        self._stored_as: dict[int, int] = {}

    def shape(self, tensor: int) -> list[int]:
        return [int(size) for size in self.source.Tensors(tensor).ShapeAsNumpy()]

    def add(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [given if isinstance(given, str) else self._weight(given) for given in inputs]
        output = f"node{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def channels_last(self, tensor: int) -> str:
        name = self.names[tensor]
        return self.add("Transpose", name, perm=_LAST) if len(self.shape(tensor)) == 4 else name

    def translate(self, operator: Any) -> None:
        kind = tflite.opcode2name(self._model.OperatorCodes(operator.OpcodeIndex()).BuiltinCode())
        inputs, output = operator.InputsAsNumpy().tolist(), operator.Outputs(0)
        if kind in ("DEQUANTIZE", "DENSIFY"):
            self._stored_as[output] = self._stored_as.get(inputs[0], inputs[0])
            return
        options = _read(_OPTIONS[kind], operator.BuiltinOptions()) if kind in _OPTIONS else None
        name = self._node(kind, inputs, self.shape(output), options)
        if options and (activation := options.FusedActivationFunction()):
            name = self.add("Clip", name, *(np.array(v, np.float32) for v in _CLIPS[activation]))
        self.names[output] = name

    def _node(self, kind: str, inputs: list[int], shape: list[int], options: Any) -> str:
        x = self.names[inputs[0]]
        match kind:
            case "CONV_2D" | "DEPTHWISE_CONV_2D":
                kernel, bias = (self._values(i).astype(np.float32) for i in inputs[1:])
                order, groups = (_FIRST, 1) if kind == "CONV_2D" else ([3, 0, 1, 2], len(bias))
                kernel = kernel.transpose(order)
                return self.add("Conv", x, kernel, bias, group=groups, **_window(options))
            case "MAX_POOL_2D":
                size = [options.FilterHeight(), options.FilterWidth()]
                return self.add("MaxPool", x, kernel_shape=size, **_window(options))
            case "PAD":
                pads = self._values(inputs[1])[_FIRST].T.ravel()
                return self.add("Pad", x, pads.astype(np.int64))
            case "ADD":
                return self.add("Add", x, self.names[inputs[1]])
            case "LOGISTIC":
                return self.add("Sigmoid", x)
            case "DEPTH_TO_SPACE":
                return self.add("DepthToSpace", x, blocksize=shape[1] // self.shape(inputs[0])[1])
            case "RESIZE_BILINEAR":
                return self.add("Resize", x, "", "", np.array(shape)[_FIRST], mode="linear")
            case "RESHAPE":
                return self.add("Reshape", self.channels_last(inputs[0]), np.array(shape))
            case "CONCATENATION":
                return self.add("Concat", *(self.names[i] for i in inputs), axis=1)
        raise NotImplementedError(kind)

    def _weight(self, values: NDArray[Any]) -> str:
        name = f"weight{len(self.weights)}"
        self.weights.append(numpy_helper.from_array(values, name))
        return name

    def _values(self, index: int) -> NDArray[Any]:
        tensor = self.source.Tensors(self._stored_as.get(index, index))
        values = self._model.Buffers(tensor.Buffer()).DataAsNumpy().view(_TYPES[tensor.Type()])
        shape = self.shape(index)
        if sparsity := tensor.Sparsity():  # compressed along the last axis
            axis = sparsity.DimMetadata(len(shape) - 1)
            columns = _read(_INDEX_VECTORS[axis.ArrayIndicesType()], axis.ArrayIndices())
            starts = _read(_INDEX_VECTORS[axis.ArraySegmentsType()], axis.ArraySegments())
            parts = values.astype(np.float32), columns.ValuesAsNumpy(), starts.ValuesAsNumpy()
            values = csr_array(parts, shape=(prod(shape[:-1]), shape[-1])).toarray()
        return np.reshape(values, shape)


def _read(kind: Any, table: Any) -> Any:
    view = kind()
    view.Init(table.Bytes, table.Pos)
    return view


def _window(options: Any) -> dict[str, Any]:
    padding = "VALID" if options.Padding() else "SAME_UPPER"
    return {"strides": [options.StrideH(), options.StrideW()], "auto_pad": padding}
