"""Benchmarks: data sets, the grader, runs and reports."""
