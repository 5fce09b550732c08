import numpy as np
import pytest

from parlour.search.weights import load_weights, save_weights


@pytest.fixture
def package(tmp_path, monkeypatch):
    (tmp_path / tmp_path.name).mkdir()
    (tmp_path / tmp_path.name / "__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    save_weights(tmp_path.name, {"kept": np.int8([1, 2]), "changed": np.int8([3])})
    return tmp_path.name


def test_saving_replaces_only_the_arrays_named(package):
    save_weights(package, {"changed": np.int8([-4])})
    assert load_weights(package, "kept", np.int32).tolist() == [1, 2]
    assert load_weights(package, "changed", np.int32).tolist() == [-4]


def test_each_load_is_a_widened_copy(package):
    weights = load_weights(package, "kept", np.int32)
    weights *= 1000
    assert weights.tolist() == [1000, 2000]
    assert load_weights(package, "kept", np.int8).tolist() == [1, 2]


def test_missing_weights_are_named(package):
    with pytest.raises(LookupError, match="no weights named 'other'"):
        load_weights(package, "other", np.int32)
