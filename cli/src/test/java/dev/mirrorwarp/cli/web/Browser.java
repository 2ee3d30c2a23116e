package dev.mirrorwarp.cli.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.PointerInput;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

/** One person's headless Chromium. Without Chromium and its driver on the path, the test is {@linkplain Tools skipped}. */
public final class Browser implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    /** Selenium warns when it has no DevTools bindings for this Chromium, which nothing here uses. */
    private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

    private final ChromeDriver driver;

    public Browser(int width, int height) {
        String tests = "the browser tests";
        // With both paths given, Selenium looks nothing up and downloads nothing.
        ChromeOptions options = new ChromeOptions()
                .setBinary(Tools.require(tests, "chromium", "chromium-browser", "google-chrome")
                        .toFile())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-dev-shm-usage",
                        "--window-size=" + width + "," + height)
                .addArguments("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server");
        ChromeDriverService service = new ChromeDriverService.Builder()
                .usingDriverExecutable(Tools.require(tests, "chromedriver").toFile())
                .build();
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        LoggingPreferences logs = new LoggingPreferences();
        logs.enable(LogType.BROWSER, Level.SEVERE);
        options.setCapability(ChromeOptions.LOGGING_PREFS, logs);
        SELENIUM.setLevel(Level.SEVERE);
        driver = new ChromeDriver(service, options);
    }

    /** Repeats an assertion until it holds, and throws its last failure if it never does. */
    public static void eventually(Runnable assertion) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            try {
                assertion.run();
                return;
            } catch (AssertionError e) {
                if (System.nanoTime() > deadline) {
                    throw e;
                }
                LockSupport.parkNanos(100_000_000);
            }
        }
    }

    public void open(URI page) {
        driver.get(page.toString());
    }

    /** Opens a page in a new tab, to which later calls then apply. */
    public void openTab(URI page) {
        driver.switchTo().newWindow(WindowType.TAB);
        open(page);
    }

    /** Opens a copy of this tab, with its session storage, to which later calls then apply. */
    public void duplicateTab() {
        Set<String> before = driver.getWindowHandles();
        script("window.open(location.href)");
        eventually(() -> assertThat(driver.getWindowHandles()).hasSize(before.size() + 1));
        driver.getWindowHandles().stream().filter(tab -> !before.contains(tab)).forEach(driver.switchTo()::window);
    }

    /** Closes this tab, and makes later calls apply to another. */
    public void closeTab() {
        driver.close();
        driver.switchTo().window(driver.getWindowHandles().iterator().next());
    }

    /** Closes this tab, and opens a page in a new one. */
    public void replaceTab(URI page) {
        String old = driver.getWindowHandle();
        String fresh = driver.switchTo().newWindow(WindowType.TAB).getWindowHandle();
        driver.switchTo().window(old).close();
        driver.switchTo().window(fresh);
        open(page);
    }

    /** Gives this tab a phone's touch screen. */
    public void becomePhone(int width, int height) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", true));
        driver.executeCdpCommand("Emulation.setTouchEmulationEnabled", Map.of("enabled", true, "maxTouchPoints", 2));
    }

    /** Puts a finger on an element, at shares of its width and height, until {@link #lift}. */
    public void touch(String selector, double across, double down) {
        driver.executeCdpCommand(
                "Input.dispatchTouchEvent",
                Map.of("type", "touchStart", "touchPoints", List.of(pointOn(selector, across, down))));
    }

    public void lift() {
        driver.executeCdpCommand("Input.dispatchTouchEvent", Map.of("type", "touchEnd", "touchPoints", List.of()));
    }

    public void tap(String selector) {
        new Actions(driver)
                .setActivePointer(PointerInput.Kind.TOUCH, "finger")
                .moveToElement(find(selector))
                .click()
                .perform();
    }

    private Object pointOn(String selector, double across, double down) {
        return script("""
                const [element, across, down] = arguments;
                element.scrollIntoView({ block: "nearest" });
                const box = element.getBoundingClientRect();
                return { x: box.left + across * box.width, y: box.top + down * box.height };
                """, find(selector), across, down);
    }

    /** The text of each match that reaches past a side of the screen, or that something else covers or cuts off. */
    public List<String> outOfSight(String selector) {
        Object texts = script("""
                const isSeen = (element) => {
                  // Only the page scrolls, and not sideways: what needs more than that is out of sight.
                  scrollBy(0, element.getBoundingClientRect().top - innerHeight / 3);
                  const { left, right, top, bottom } = element.getBoundingClientRect();
                  return left >= 0 && right <= screen.width && [top + 2, bottom - 2]
                    .every((y) => element.contains(document.elementFromPoint((left + right) / 2, y)));
                };
                return [...document.querySelectorAll(arguments[0])]
                  .filter((each) => each.checkVisibility() && !isSeen(each)).map((each) => each.innerText);
                """, selector);
        return ((List<?>) texts).stream().map(String::valueOf).toList();
    }

    /** Runs a script in each page that this tab opens from now on, before the page's own. */
    public void preload(String script) {
        driver.executeCdpCommand("Page.addScriptToEvaluateOnNewDocument", Map.of("source", script));
    }

    /** Makes later calls apply to one of the page's frames. */
    public void enterFrame(int index) {
        driver.switchTo().defaultContent().switchTo().frame(index);
    }

    public void leaveFrame() {
        driver.switchTo().defaultContent();
    }

    public void reload() {
        driver.navigate().refresh();
    }

    /** Waits for an element to be shown. */
    public WebElement find(String selector) {
        eventually(() -> assertThat(script("return document.querySelector(arguments[0])?.checkVisibility()", selector))
                .as("%s is shown", selector)
                .isEqualTo(true));
        return driver.findElement(By.cssSelector(selector));
    }

    /** The text of all that matches, read at one moment. */
    public List<String> texts(String selector) {
        Object texts =
                script("return [...document.querySelectorAll(arguments[0])].map(each => each.innerText)", selector);
        return ((List<?>) texts).stream().map(String::valueOf).toList();
    }

    /** The keyboard and the mouse. */
    public Actions actions() {
        return new Actions(driver);
    }

    public Object script(String body, Object... arguments) {
        return driver.executeScript(body, arguments);
    }

    /** Uncaught exceptions and failed requests since the last call. */
    public List<String> errors() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    @Override
    public void close() {
        driver.quit();
    }
}
