from tests.web.browsing import browser, player  # noqa: F401 - fixtures
