package effectledger.server.viewer;

import static effectledger.testkit.Needs.needs;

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
import org.openqa.selenium.ElementClickInterceptedException;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.support.ui.WebDriverWait;

/** Headless Chromium at laptop size, driven by what a person would see and press. */
final class Browser {
    private static Browser shared;

    final ChromeDriver driver;
    final Path downloads;

    private Browser(ChromeDriver driver, Path downloads) {
        this.downloads = downloads;
        this.driver = driver;
    }

    /** One for all tests. Skips the test if Chromium is not on the PATH, except in CI, where that is a failure. */
    static synchronized Browser shared() throws IOException {
        if (shared == null) {
            shared = start(Files.createTempDirectory(Path.of("target").toAbsolutePath(), "downloads"));
            Runtime.getRuntime().addShutdownHook(new Thread(shared.driver::quit));
        }
        return shared;
    }

    private static Browser start(Path downloads) {
        Optional<File> chromium = onPath("chromium");
        Optional<File> chromedriver = onPath("chromedriver");
        needs(chromium.isPresent() && chromedriver.isPresent(), "chromium and chromedriver on the PATH");
        ChromeOptions options = new ChromeOptions()
                .setBinary(chromium.orElseThrow())
                .addArguments("--headless", "--disable-gpu", "--disable-quic", "--window-size=1440,900")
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
        return new Browser(new ChromeDriver(service, options), downloads);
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

    void click(String selector, String... texts) {
        patiently(selector, texts).until(page -> {
            Optional<WebElement> element = find(selector, texts);
            // The driver would scroll it only as far as the edge, under a table's fixed heading.
            element.ifPresent(found -> driver.executeScript("arguments[0].scrollIntoView({block: 'center'})", found));
            element.ifPresent(WebElement::click);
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

    /** Script errors, breaches of the content security policy and failed requests since the last call. */
    List<String> errors() {
        return driver.manage().logs().get("browser").getAll().stream()
                .filter(entry -> entry.getLevel().equals(Level.SEVERE))
                .map(LogEntry::getMessage)
                .toList();
    }

    private Optional<WebElement> find(String selector, String... texts) {
        return driver.findElements(By.cssSelector(selector)).stream()
                .filter(element -> List.of(texts).stream().allMatch(element.getDomProperty("textContent")::contains))
                .findFirst();
    }

    private WebDriverWait patiently(String what, String... texts) {
        WebDriverWait wait = new WebDriverWait(driver, Duration.ofSeconds(60), Duration.ofMillis(100));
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
