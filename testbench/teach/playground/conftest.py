"""Each test that takes `tab` runs in Chromium, and in soak in Firefox too."""

import pytest
from teach.playground.chromium import Chromium
from teach.playground.firefox import Firefox
from teach.playground.visit import load


@pytest.fixture(scope="module")
def page(mfmasim, tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "playground.html"
    result = mfmasim("playground", "-o", path)
    assert result.returncode == 0, result.stderr
    return path.as_uri()


@pytest.fixture(
    scope="module", params=["chromium", pytest.param("firefox", marks=pytest.mark.soak)]
)
def browser(request, conda, tmp_path_factory):
    profile = tmp_path_factory.mktemp("profile")
    if request.param == "firefox":
        browser = Firefox(profile, conda("geckodriver"))
    else:
        browser = Chromium(profile)
    yield browser
    browser.close()


@pytest.fixture
def tab(browser, page):
    browser.resize(1280, 720)
    load(browser, page)
    yield browser
    assert browser.faults(page) == []
