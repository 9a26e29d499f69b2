package effectledger.server.viewer;

import static effectledger.testkit.Needs.needs;
import static org.assertj.core.api.Assumptions.assumeThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.regex.Pattern;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.ElementClickInterceptedException;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.remote.RemoteWebDriver;
import org.openqa.selenium.support.ui.Select;
import org.openqa.selenium.support.ui.WebDriverWait;

/** Headless Chromium at laptop size, driven by what a person would see and press. With -Dbrowser=firefox, Firefox. */
final class Browser {
    private static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("browser.patience", 60));
    private static final Dimension LAPTOP = new Dimension(1440, 900);

    private static Browser shared;

    final RemoteWebDriver driver;
    final Path downloads;

    private Browser(RemoteWebDriver driver, Path downloads) {
        this.downloads = downloads;
        this.driver = driver;
        driver.manage().window().setSize(LAPTOP);
    }

    /** One for all tests. Skips the test if it is not on the PATH, except in CI, where that is a failure. */
    static synchronized Browser shared() throws IOException {
        if (shared == null) {
            Path downloads = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "downloads");
            boolean isFirefox = "firefox".equals(System.getProperty("browser"));
            shared = new Browser(isFirefox ? startFirefox(downloads) : startChromium(downloads), downloads);
            Runtime.getRuntime().addShutdownHook(new Thread(shared.driver::quit));
        }
        return shared;
    }

    private static ChromeDriver startChromium(Path downloads) {
        Optional<File> chromium = onPath("chromium");
        Optional<File> chromedriver = onPath("chromedriver");
        needs(chromium.isPresent() && chromedriver.isPresent(), "chromium and chromedriver on the PATH");
        ChromeOptions options = new ChromeOptions()
                .setBinary(chromium.orElseThrow())
                .addArguments("--headless", "--disable-gpu", "--disable-quic")
                .addArguments("--no-first-run", "--disable-background-networking", "--disable-component-update")
                .addArguments("--disable-sync", "--disable-dev-shm-usage");
        if ("root".equals(System.getProperty("user.name"))) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of("browser", "ALL"));
        options.setExperimentalOption("prefs", Map.of("download.default_directory", downloads.toString()));
        ChromeDriverService service = new ChromeDriverService.Builder()
                .usingDriverExecutable(chromedriver.orElseThrow())
                .withTimeout(Duration.ofMinutes(1))
                .build();
        return new ChromeDriver(service, options);
    }

    private static FirefoxDriver startFirefox(Path downloads) {
        Optional<File> firefox = onPath("firefox");
        Optional<File> geckodriver = onPath("geckodriver");
        needs(firefox.isPresent() && geckodriver.isPresent(), "firefox and geckodriver on the PATH");
        FirefoxOptions options = new FirefoxOptions()
                .setBinary(firefox.orElseThrow().toPath())
                .addArguments("-headless")
                .addPreference("browser.download.folderList", 2)
                .addPreference("browser.download.dir", downloads.toString())
                .addPreference("browser.download.alwaysOpenPanel", false);
        GeckoDriverService service = new GeckoDriverService.Builder()
                .usingDriverExecutable(geckodriver.orElseThrow())
                .withTimeout(Duration.ofMinutes(1))
                .build();
        return new FirefoxDriver(service, options);
    }

    /** Makes the page so large, until it is left. */
    void resize(int width, int height) {
        List<?> frame = (List<?>) driver.executeScript("return [outerWidth - innerWidth, outerHeight - innerHeight]");
        driver.manage()
                .window()
                .setSize(new Dimension(
                        width + ((Number) frame.get(0)).intValue(), height + ((Number) frame.get(1)).intValue()));
        patiently("a width of " + width)
                .until(page -> driver.executeScript("return innerWidth === arguments[0]", width));
    }

    /** A fresh page, even if only the part after the # differs. */
    void open(String address) {
        driver.get("about:blank");
        driver.get(address);
    }

    /** Waits for an element that shows all of these texts. */
    WebElement see(String selector, String... texts) {
        return patiently(selector, texts).until(page -> find(selector, texts).orElse(null));
    }

    /** Waits until it is on the screen with nothing over it, and scrolls nothing. */
    void seeInSight(String selector, String... texts) {
        patiently(selector + " in sight", texts).until(page -> find(selector, texts)
                .map(element -> driver.executeScript("""
                const {x, y, width, height} = arguments[0].getBoundingClientRect();
                return arguments[0].contains(document.elementFromPoint(x + width / 2, y + height / 2));""", element))
                .orElse(false));
    }

    void choose(String label, String value) {
        new Select(see("select[aria-label='%s']".formatted(label))).selectByValue(value);
    }

    void click(String selector, String... texts) {
        patiently(selector, texts).until(page -> {
            Optional<WebElement> element = find(selector, texts);
            // The driver would scroll it only as far as the edge, under a table's fixed heading.
            element.ifPresent(found -> driver.executeScript("arguments[0].scrollIntoView({block: 'center'})", found));
            element.map(this::clickablePart).ifPresent(WebElement::click);
            return element.isPresent();
        });
    }

    void seeCount(String selector, int count) {
        patiently(selector + " × " + count)
                .until(page -> page.findElements(By.cssSelector(selector)).size() == count);
    }

    String seeAddress(String part) {
        patiently("the address", part).until(page -> page.getCurrentUrl().contains(part));
        return driver.getCurrentUrl();
    }

    /** Leaves the page, so that it asks nothing more, and gives its errors other than requests that failed. */
    List<String> leave() {
        driver.get("about:blank");
        driver.manage().window().setSize(LAPTOP);
        return errors().stream()
                .filter(error -> !error.contains("Failed to load resource"))
                .toList();
    }

    /** The text of each element, as the page holds it. */
    List<String> texts(String selector) {
        List<?> texts = (List<?>) driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map((each) => each.textContent)", selector);
        return texts.stream().map(String::valueOf).toList();
    }

    /** Whether the last place where an element has this text is drawn from left to right. */
    boolean readsForwards(WebElement element, String text) {
        return (Boolean) driver.executeScript("""
                const [element, text] = arguments;
                const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
                let holder;
                while (walker.nextNode()) {
                  holder = walker.currentNode.data.includes(text) ? walker.currentNode : holder;
                }
                const lefts = [...text].map((_, index) => {
                  const range = new Range();
                  range.setStart(holder, holder.data.lastIndexOf(text) + index);
                  range.setEnd(holder, range.startOffset + 1);
                  return range.getBoundingClientRect().left;
                });
                return lefts.every((left, index) => index === 0 || left > lefts[index - 1]);""", element, text);
    }

    /** For how many of the first chart's columns of pixels a what-if's two lines lie apart. */
    long columnsWhereLinesPart() {
        return (Long) driver.executeScript("""
                const chart = arguments[0];
                const {data, width, height} = chart.getContext("2d").getImageData(0, 0, chart.width, chart.height);
                const isLine = (at) => data[at + 3] > 0 && data[at + 2] - data[at] > 90;
                const rows = [...Array(height).keys()];
                const parts = (x) => rows.filter((y) => isLine(4 * (y * width + x))).some((y, i, all) => y - all[i - 1] > 8);
                return [...Array(width).keys()].filter(parts).length;""", see("[data-what-if=true] canvas"));
    }

    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    /** Skips the rest of the test in Firefox, whose driver can neither emulate a printer nor read the console. */
    ChromeDriver chromium() {
        assumeThat(driver).isInstanceOf(ChromeDriver.class);
        return (ChromeDriver) driver;
    }

    /** Script errors, breaches of the content security policy and failed requests since the last call. */
    List<String> errors() {
        if (!(driver instanceof ChromeDriver)) {
            return List.of();
        }
        return driver.manage().logs().get("browser").getAll().stream()
                .filter(entry -> entry.getLevel().equals(Level.SEVERE))
                .map(LogEntry::getMessage)
                .toList();
    }

    /** Firefox's driver cannot click a table's row, only a cell of it. */
    private WebElement clickablePart(WebElement element) {
        boolean needsCell =
                driver instanceof FirefoxDriver && element.getTagName().equals("tr");
        return needsCell ? element.findElement(By.cssSelector("td:nth-child(2)")) : element;
    }

    private Optional<WebElement> find(String selector, String... texts) {
        return driver.findElements(By.cssSelector(selector)).stream()
                .filter(element -> List.of(texts).stream().allMatch(element.getDomProperty("textContent")::contains))
                .findFirst();
    }

    private WebDriverWait patiently(String what, String... texts) {
        WebDriverWait wait = new WebDriverWait(driver, PATIENCE, Duration.ofMillis(100));
        wait.ignoring(StaleElementReferenceException.class, ElementClickInterceptedException.class)
                .withMessage(() -> what + " with " + List.of(texts) + " in:\n"
                        + driver.findElement(By.tagName("body")).getText() + "\n" + errors());
        return wait;
    }

    private static Optional<File> onPath(String program) {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv("PATH"))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .map(Path::toFile)
                .findFirst();
    }
}
