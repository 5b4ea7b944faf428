"""Benchmarks: one harness and one grader, for Quod and for any model."""

from quod.eval.client import create_client
from quod.eval.config import EvalConfig
from quod.eval.datasets import load_dataset
from quod.eval.evaluator import Evaluator
from quod.eval.grading import grade
from quod.eval.metrics import Metrics, compute_metrics
from quod.eval.problem import EvalResult, Problem

__all__ = [
    "EvalConfig",
    "EvalResult",
    "Evaluator",
    "Metrics",
    "Problem",
    "compute_metrics",
    "create_client",
    "grade",
    "load_dataset",
]
