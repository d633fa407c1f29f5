"""A hand in Firefox and in WebKit, through WebDriver. It runs only when it is named: see docs/page.md."""

import shutil

import pytest
from PIL import Image
from selenium import webdriver
from selenium.common import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from picopoker_host.paths import SAMPLES
from tests.browser.phone import PATIENCE_MS

ORIENTATION, TURN_CLOCKWISE = 0x0112, 6


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"needs {names[0]} on PATH")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox", "firefox-esr")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    return webdriver.WebKitGTK(
        webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(program("WebKitWebDriver"))
    )


@pytest.fixture(params=[firefox, webkit])
def driver(request):
    with request.param() as driver:
        driver.set_window_size(450, 800)
        yield driver


@pytest.fixture
def sideways_photo(tmp_path):
    """Twelve megapixels, as a phone stores them."""
    exif = Image.Exif()
    exif[ORIENTATION] = TURN_CLOCKWISE
    photo = Image.open(SAMPLES / "two-pair.jpg").resize((4000, 3000)).transpose(Image.Transpose.ROTATE_90)
    photo.save(tmp_path / "photo.jpg", exif=exif, quality=90)
    return tmp_path / "photo.jpg"


def test_a_photo_is_scored_corrected_and_kept_over_back_and_a_reload(driver, board, sideways_photo, tmp_path):
    passing = (ElementClickInterceptedException, StaleElementReferenceException)
    until = WebDriverWait(driver, PATIENCE_MS / 1000, 0.1, passing).until

    def sees(text, where="body"):
        until(lambda _: text in driver.find_element(By.CSS_SELECTOR, where).text, text)

    def tap(*names):
        for name in names:
            path = f"(//button[normalize-space()='{name}' or .//@aria-label='{name}'])[last()]"
            until(lambda _: not driver.find_elements(By.CSS_SELECTOR, ".settling"))
            until(lambda _, path=path: driver.find_element(By.XPATH, path).click() is None, name)

    driver.get(board.url)
    # WebDriver cannot answer a file chooser, but it can fill the input.
    driver.execute_script("document.getElementById('gallery').click = () => {}")
    tap("Gallery")
    driver.find_element(By.ID, "gallery").send_keys(str(sideways_photo))
    sees("108", ".total")
    driver.save_screenshot(tmp_path / "scored.png")

    tap("Correct this hand", "king of hearts", "Q", "clubs", "Done", "5 of spades")
    sees("Card 3", "dialog")
    driver.save_screenshot(tmp_path / "sheet.png")
    driver.execute_script("history.back()")
    until(lambda _: not driver.find_elements(By.TAG_NAME, "dialog"))
    driver.refresh()
    sees("Your hand")
    assert len(driver.find_elements(By.CSS_SELECTOR, "figure .mark")) == 5
    driver.save_screenshot(tmp_path / "editor.png")
    tap("Score")
    sees("344", ".total")

    tap("Pick cards")
    field = until(lambda _: driver.find_element(By.CSS_SELECTOR, "main input"))
    field.send_keys("[Ah Kd] ace of spades", Keys.ENTER)
    sees("76", ".total")
