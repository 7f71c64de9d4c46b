"""Runs one model on a square cut from the picture."""

import os
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from lami_bt.errors import LamiError
from lami_bt.hardware.people.models import Model
from lami_bt.hardware.people.skeleton import Crop
from lami_bt.scene.objects import Array


class Network:
    def __init__(self, model: Model, path: Path) -> None:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # it is read on import
        import onnxruntime

        self._model = model
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 4
        try:
            self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
            self._input = self._session.get_inputs()[0]
            self._forward(np.zeros((model.side_px, model.side_px, 3), np.float32))
        except Exception:  # onnxruntime's errors have no other base in common
            raise LamiError(
                f"{path} is damaged, or another model.\n"
                f"Replace it by {model.file} from {model.repository} on the hub."
            ) from None

    def run(self, colour: NDArray[np.uint8], crop: Crop, black: float) -> list[Array]:
        """The flat outputs that the model lists. Its input runs from `black` to 1."""
        side = self._model.side_px
        picture_from_input = np.column_stack([crop.axes / side, crop.pixels(np.zeros(2))])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        square = cv2.warpAffine(colour, picture_from_input, (side, side), flags=flags)
        return self._forward(square.astype(np.float32) * ((1 - black) / 255) + black)

    def _forward(self, square: NDArray[np.float32]) -> list[Array]:
        image = square.transpose(2, 0, 1) if self._input.shape[1] == 3 else square
        outputs = {o.size: o for o in self._session.run(None, {self._input.name: image[None]})}
        return [outputs[size].ravel().astype(float) for size in self._model.outputs]
