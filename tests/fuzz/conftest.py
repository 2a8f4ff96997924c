import pytest

pytest.register_assert_rewrite("tests.fuzz.trials")


@pytest.fixture
def sweep(hexpress, tmp_path, capfd, record_property, request):
    """`sweep(case, count)` runs that many cases. The long form reports its counts."""
    from tests.fuzz.trials import run_cases

    def run(case, count):
        figures = run_cases(case, count, hexpress, tmp_path, capfd)
        if request.node.get_closest_marker("soak"):
            record_property("figures", figures)

    return run
