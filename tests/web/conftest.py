import pytest

pytest.register_assert_rewrite("tests.web.browsing")

from tests.web.browsing import browser, player  # noqa: E402, F401 - fixtures
