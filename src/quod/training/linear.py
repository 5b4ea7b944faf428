"""A linear layer that multiplies with NumPy when training has a single CPU thread.

On an AMD core NumPy's OpenBLAS is about 1.4 times as fast as torch's MKL. With more threads the
two libraries' pools would compete, so torch does the work.
"""

from typing import Any

import torch
from torch import Tensor, nn


def _product(left: Tensor, right: Tensor) -> Tensor:
    return torch.from_numpy(left.detach().numpy() @ right.detach().numpy())


class _NumpyProduct(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, rows: Tensor, weight: Tensor) -> Tensor:
        ctx.save_for_backward(rows, weight)
        return _product(rows, weight.T)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, Tensor]:
        rows, weight = ctx.saved_tensors
        return _product(gradients[0], weight), _product(gradients[0].T, rows)


class Linear(nn.Linear):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(inputs, outputs, bias=False)

    def forward(self, input: Tensor) -> Tensor:
        if not input.is_cpu or torch.get_num_threads() > 1 or torch.onnx.is_in_onnx_export():
            return super().forward(input)
        rows: Tensor = _NumpyProduct.apply(input.flatten(0, -2), self.weight)  # type: ignore[no-untyped-call]
        return rows.reshape(*input.shape[:-1], -1)
