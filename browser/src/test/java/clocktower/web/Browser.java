package clocktower.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.bidi.browsingcontext.BrowsingContext;
import org.openqa.selenium.bidi.module.Script;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.remote.RemoteWebDriver;
import org.openqa.selenium.support.ui.FluentWait;
import org.openqa.selenium.support.ui.Select;

/**
 * The page in a browser, which all tests share. Selectors are looked up in the view that is shown. A test fails if the
 * page throws an error. Without a browser it is skipped, or fails under {@code -Dbrowser.required}. It
 * gets the served page, or the static page if it has the tag {@link #STATIC}.
 */
final class Browser implements BeforeEachCallback, AfterEachCallback {
    static final String STATIC = "static";

    /** A count that no method finishes. */
    static final String ENDLESS = "#search?step=end&rules=line+of+1..30;+pairs:+abs(a+-+b)+!%3D+gap";

    /** It ends with the test process. */
    private static final PageServer SERVER = PageServer.start(0);

    private final BrowserSession.Program program;
    private BrowserSession session;
    private RemoteWebDriver driver;
    private URI address;
    private boolean loaded;

    Browser() {
        this(BrowserSession.Program.CHROMIUM);
    }

    Browser(BrowserSession.Program program) {
        this.program = program;
    }

    /** Repeats the assertions until they pass. It gives up before a search would reach its time limit. */
    static void eventually(Runnable assertions) {
        new FluentWait<>(assertions)
                .withTimeout(Duration.ofSeconds(40))
                .pollingEvery(Duration.ofMillis(40))
                .ignoring(AssertionError.class)
                .until(check -> {
                    check.run();
                    return true;
                });
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        program.lack().ifPresent(lack -> {
            assertThat(Boolean.getBoolean("browser.required")).as(lack).isFalse();
            System.err.println("Skipping the browser test " + context.getDisplayName() + ": " + lack);
            assumeTrue(false, lack);
        });
        session = context.getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .getOrComputeIfAbsent(program, BrowserSession::start, BrowserSession.class);
        address = context.getTags().contains(STATIC) ? StaticHost.PAGE.address() : SERVER.address();
        driver = session.driver();
        session.errors().clear();
        resize(1440, 1400);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        if (driver != null) {
            leave();
            assertThat(session.errors()).isEmpty();
        }
    }

    void resize(int width, int height) {
        new BrowsingContext(driver, driver.getWindowHandle()).setViewport(width, height);
    }

    /** Loads the page afresh at an address such as {@code #tower?disks=3}. */
    void open(String fragment) {
        open(address, fragment);
    }

    void open(URI page, String fragment) {
        leave();
        loaded = true;
        driver.get(page + fragment);
    }

    /** Loads the page afresh at the link that it would copy. */
    void reopen() {
        open((String) script("return document.querySelector('nav [aria-current]').hash"));
    }

    void leave() {
        if (loaded) {
            driver.get("about:blank");
        }
        loaded = false;
    }

    /** Runs a function before the scripts of each page that is opened meanwhile. */
    void withPreload(String function, Runnable acts) {
        Script scripts = new Script(driver);
        String id = scripts.addPreloadScript(function);
        try {
            acts.run();
        } finally {
            scripts.removePreloadScript(id);
        }
    }

    String fragment() {
        return (String) script("return location.hash");
    }

    Object script(String code, Object... arguments) {
        return driver.executeScript(code, arguments);
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(inView(selector)));
    }

    /** Waits until it can be clicked. */
    void click(String selector) {
        eventually(() -> {
            try {
                assertThat(find(selector).isEnabled()).as(selector).isTrue();
                find(selector).click();
            } catch (WebDriverException notYet) {
                throw new AssertionError(selector, notYet);
            }
        });
    }

    void press(String action) {
        click("[data-do=" + action + "]");
    }

    /** Replaces a field's text, and stays in the field. */
    void type(String selector, String text) {
        eventually(() -> assertThat(texts(selector)).as(selector).isNotEmpty());
        find(selector).sendKeys(Keys.chord(Keys.CONTROL, "a"), text.isEmpty() ? Keys.BACK_SPACE : text);
    }

    String value(String selector) {
        return find(selector).getDomProperty("value");
    }

    /** Drops files, given as a name and a text each, outside the view. The browser must not be left to open them. */
    void drop(String... namesAndTexts) {
        Object unhandled = script("""
                const dataTransfer = new DataTransfer();
                for (let at = 0; at < arguments.length; at += 2) {
                  dataTransfer.items.add(new File([arguments[at + 1]], arguments[at]));
                }
                const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
                return document.querySelector(".masthead").dispatchEvent(drop);
                """, (Object[]) namesAndTexts);
        assertThat(unhandled).isEqualTo(false);
    }

    /** Waits until the first match lies wholly within the window. */
    void expectOnScreen(String selector) {
        eventually(() -> assertThat(script("""
                const box = document.querySelector(arguments[0])?.getBoundingClientRect();
                return box?.height > 0 && box.top >= 0 && box.bottom <= innerHeight && box.right <= innerWidth;
                """, inView(selector))).as(selector).isEqualTo(true));
    }

    void choose(String menu, String option) {
        eventually(() -> assertThat(texts(menu + " option")).contains(option));
        new Select(find(menu)).selectByVisibleText(option);
    }

    Actions actions() {
        return new Actions(driver);
    }

    /** In one call, as the page may redraw between two. */
    List<String> texts(String selector) {
        String code = "return [...document.querySelectorAll(arguments[0])].map(found => found.textContent)";
        return ((List<?>) script(code, inView(selector)))
                .stream().map(String::valueOf).toList();
    }

    /** Waits until the elements hold all these texts. */
    void expect(String selector, String... texts) {
        eventually(() -> assertThat(String.join("\n", texts(selector))).contains(texts));
    }

    void expectFigure(String name, String value) {
        eventually(() -> assertThat(texts("[data-figure='" + name + "'] dd")).containsExactly(value));
    }

    /** Presses a button, and gives the file that it saves. */
    byte[] download(String action, String name) throws IOException {
        Path file = session.downloads().resolve(name);
        Files.deleteIfExists(file);
        press(action);
        eventually(() -> assertThat(file).isNotEmptyFile());
        return Files.readAllBytes(file);
    }

    private static String inView(String selector) {
        return "form:not([hidden]) :is(" + selector + ")";
    }
}
