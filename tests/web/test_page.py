"""The workbench, in headless Chromium."""

import os
import shutil

import pytest

webdriver = pytest.importorskip("selenium.webdriver", reason="the page's tests need selenium")
Keys = webdriver.Keys

QUESTION = "Did a server in England fail before the audit?"
MARKUP = "<script>document.title='ran'</script><img src=x onerror=document.title='ran'>"
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    " --disable-component-update --disable-sync --disable-dev-shm-usage --no-proxy-server"
)
DROP = """
const files = new DataTransfer();
for (const [name, text] of Object.entries(arguments[0])) files.items.add(new File([text], name));
document.body.dispatchEvent(new DragEvent("drop", {dataTransfer: files, bubbles: true}));
"""


class Page:
    def __init__(self, browser, server):
        self.browser = browser
        self.run = browser.execute_script
        self.wait_until = server.wait_until
        self.emulate(1200, "light")
        browser.get(server.url)
        self.settle()

    def emulate(self, width, scheme):
        size = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        media = {"features": [{"name": "prefers-color-scheme", "value": scheme}]}
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", media)

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)"
        return self.run(script, selector)

    def settle(self):
        self.wait_until(lambda: not self.texts("section:not([hidden]) .working, aside .working"))

    def click(self, selector):
        self.find(selector).click()
        self.settle()

    def press(self, *keys):
        self.browser.switch_to.active_element.send_keys(*keys)
        self.settle()

    def submit(self, selector, text):
        self.run(
            "arguments[0].value = arguments[1]; arguments[0].focus()", self.find(selector), text
        )
        self.press(*[Keys.CONTROL] * (self.find(selector).tag_name == "textarea"), Keys.ENTER)

    def drop(self, files):
        self.run(DROP, files)
        self.wait_until(lambda: {*files} <= {*self.texts(".name")})
        self.settle()

    def has_picture(self, view):
        return self.run(f"return document.querySelector('#{view} img')?.naturalWidth")

    @property
    def verdict(self):
        return self.find("#ask .verdict").text


@pytest.fixture(scope="module")
def browser():
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (chromium and driver):
        pytest.skip("the page's tests need chromium and chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in FLAGS.split() + ["--no-sandbox"] * is_root:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("no_proxy", "*")
        with webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser:
            yield browser


@pytest.fixture
def page(browser, server):
    yield Page(browser, server)
    # A script's error, or a breach of the Content-Security-Policy. A refusal is neither.
    assert [each for each in browser.get_log("browser") if each["source"] != "network"] == []


def test_a_proof_lights_its_sources_and_an_assumption_can_be_rejected(page):
    page.submit("#question", QUESTION)
    assert page.verdict == "yes"
    lit = page.texts("mark.cited")
    assert {"The storm ended before the audit began.", "ex:locatedIn ex:leeds ."} <= {*lit}
    assert not any("Ann" in each for each in lit)
    page.click(".proof .cite")
    assert page.texts("mark.target") == ["Three servers, including Atlas, failed during the storm."]
    page.click("[aria-label^=Reject][aria-label*=locatedIn]")
    assert (page.verdict, page.texts("mark.cited")) == ("unknown", [])
    page.click("[aria-label^=Restore]")
    assert page.verdict == "yes"
    page.click("#strict")
    assert page.verdict == "unknown"


def test_a_span_is_found_past_emoji_wraps_and_markdown_in_a_long_source(page):
    page.drop({"long.md": "\n" * 200 + "Hello 😀😀. Omar **opened** the\r\ndoor. Lea waited."})
    page.submit("#question", "Did Omar open the door?")
    assert page.texts("mark.cited") == ["Omar **opened** the", "door."]
    assert page.texts(".fold") == ["⋯ 190 lines"]
    page.click(".fold")
    assert page.texts(".fold") == []


def test_findings_stand_in_place_and_a_bad_file_spoils_nothing(page):
    page.drop({"bad.ttl": "<urn:a> oops", "odd.txt": "Omar left. Of the the by."})
    assert page.texts("mark.unread") == ["Of the the by."]
    codes = page.texts(".line ~ .note code")
    assert {"file/malformed", "text/unread", "owl/inconsistent"} <= {*codes}
    page.submit("#question", "Did Omar leave?")
    assert page.verdict == "yes"
    page.click("#findings-tab")
    assert sorted(page.texts("#findings code")) == sorted([*codes, "text/matched"])
    page.click("[aria-label='Remove bad.ttl']")
    assert "file/malformed" not in page.texts("code")


def test_a_file_over_the_limit_is_refused_by_name(page):
    page.run(DROP.replace("[text]", "[new Uint8Array(text)]"), {"big.txt": 7_000_001})
    page.wait_until(lambda: page.texts("#refused pre"))
    assert "big.txt was not added" in page.find("#refused").text


def test_it_works_by_keyboard(page):
    page.run("document.querySelector('#paste').focus()")
    page.press(Keys.ENTER)
    page.press("Every server that failed was replaced.", Keys.CONTROL, Keys.ENTER)
    page.press("/")
    page.press("Was Atlas replaced?", Keys.ENTER)
    assert page.verdict == "yes"
    page.run("document.querySelector('#ask-tab').focus()")
    page.press(Keys.ARROW_RIGHT)
    page.press(Keys.TAB)
    page.press(Keys.TAB)
    page.press("Atlas was replaced. Atlas did not fail.", Keys.CONTROL, Keys.ENTER)
    assert page.texts("#check .verdict") == ["yes", "no"]


def test_each_sparql_example_has_rows_and_an_error_has_its_place(page):
    page.click("#sparql-tab")
    for number, _ in enumerate(page.texts("#queries button"), 1):
        page.click(f"#queries :nth-child({number})")
        assert page.texts("tbody tr")
    page.submit("#query", "SELECT ?x { ex:leeds ex:locatedIn ?x }")
    assert page.texts("td") == ["ex:england"]
    page.submit("#query", "SELECT ?x {\n ?x }")
    assert "<query>:2" in page.find("#sparql [role=alert]").text


def test_markup_stays_text_in_files_names_answers_and_drawings(page):
    name = "<img src=x onerror=document.title='ran'>.ttl"
    triples = f"""
        @prefix ex: <http://example.org/assets/> .
        @prefix time: <http://www.w3.org/2006/time#> .
        ex:odd <http://www.w3.org/2000/01/rdf-schema#label> "{MARKUP}" ;
            ex:locatedIn ex:leeds ; a time:ProperInterval ; time:intervalBefore ex:later ."""
    page.drop({name: triples, "a.txt": f"The {MARKUP} of by."})
    page.submit("#question", "What is located in Leeds?")
    assert MARKUP in page.find("#ask .headline").text
    assert f"{name}:5" in page.texts("#ask .cite")
    page.click("#timeline-tab")
    assert MARKUP in page.texts("#timeline .claim")
    page.wait_until(lambda: page.has_picture("timeline"))
    page.click("#ucca-tab")
    page.submit("#sentence", f"Omar typed {MARKUP}.")
    page.wait_until(lambda: page.has_picture("ucca"))
    page.click("#sparql-tab")
    page.submit("#query", "SELECT ?label { ex:odd rdfs:label ?label }")
    assert page.texts("td") == [MARKUP]
    assert page.texts("body script, img[src=x]") == []
    assert page.browser.title == "reasoner"


def test_it_has_a_dark_side_and_fits_a_narrow_screen(page):
    background = "return getComputedStyle(document.documentElement).backgroundColor"
    assert page.run(background) == "rgb(255, 255, 255)"
    page.emulate(340, "dark")
    assert page.run(background) == "rgb(13, 17, 23)"
    page.submit("#question", QUESTION)
    for view in ("ask", "check", "findings", "timeline", "ucca", "sparql"):
        page.click(f"#{view}-tab")
        assert page.run("return document.documentElement.scrollWidth") <= 340


def test_a_server_with_no_sources_offers_an_example(browser, start):
    page = Page(browser, start())
    page.click("#example")
    assert (page.texts(".name"), page.verdict) == (["report.txt", "assets.ttl"], "yes")
