"""ONNX Runtime, set up in the same way for every small model."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any


def session_opener() -> Callable[[Path], Any]:
    """The import is a step of its own, so that its failure is not taken for a damaged file."""
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # too small to gain from more, which a larger model may need
    options.log_severity_level = 4
    providers = ["CPUExecutionProvider"]
    return lambda graph: onnxruntime.InferenceSession(str(graph), options, providers=providers)
