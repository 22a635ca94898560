"""The pytest plugin."""

import pytest
from hypothesis import HealthCheck, settings


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "speed(times): limit the test to a multiple of the reference's time")
    settings.register_profile(
        "tokengrade",
        max_examples=50,
        database=None,
        deadline=None,
        derandomize=True,
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
    )
    settings.load_profile("tokengrade")
