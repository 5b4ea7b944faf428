"""A model within the stated size stays within it."""

import quod


def test_many_primality_conditions_are_not_refused():
    names = ", ".join(f"p{n}" for n in range(70))
    conditions = "\n".join(f"prime(p{n})" for n in range(70))
    result = quod.solve(f"int {names} in 2..10000\n{conditions}", use_model=False, timeout=5)
    assert result.outcome != "invalid", result.reason
