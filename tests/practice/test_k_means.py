"""What is particular to the exercises of lesson 06."""

import pytest

import coursepkg as cp


@pytest.mark.parametrize("ddof", [0, 1])
def test_standardising_may_follow_numpy_or_pandas(ddof):
    exercise = cp.lesson("k_means").exercises["standardise"]
    assert exercise.check(lambda X: (X - X.mean(axis=0)) / X.std(axis=0, ddof=ddof))
    assert not exercise.check(lambda X: (X - X.mean(axis=0)) / X.std(ddof=ddof))
