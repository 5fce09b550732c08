from types import SimpleNamespace

import pytest

from parlour.search import processor

NEHALEM = "cx16 popcnt sahf sse3 sse4.1 sse4.2 ssse3"
HASWELL = NEHALEM + " avx avx2 bmi bmi2 f16c fma lzcnt movbe xsave"


@pytest.mark.parametrize(
    ("features", "named", "expected"),
    [
        (HASWELL + " avx512f", None, ("x86-64-v3", "")),
        (HASWELL.replace("movbe", ""), None, ("x86-64-v2", "")),
        (NEHALEM, None, ("x86-64-v2", "")),
        ("sse3 ssse3", None, (None, None)),
        (HASWELL, "x86-64-v2", ("x86-64-v2", "")),
        (HASWELL, "znver3", ("znver3", None)),
    ],
)
def test_the_best_level_that_the_processor_has_is_targeted(monkeypatch, features, named, expected):
    config = SimpleNamespace(CPU_NAME=named, CPU_FEATURES=None)
    reported = dict.fromkeys(HASWELL.split(), False) | dict.fromkeys(features.split(), True)
    monkeypatch.setattr(processor, "config", config)
    monkeypatch.setattr(processor, "get_host_cpu_features", lambda: reported)
    processor.target_best_level()
    assert expected == (config.CPU_NAME, config.CPU_FEATURES)
