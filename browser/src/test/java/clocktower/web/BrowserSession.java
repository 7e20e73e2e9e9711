package clocktower.web;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.openqa.selenium.bidi.module.LogInspector;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;
import org.openqa.selenium.io.FileHandler;
import org.openqa.selenium.remote.RemoteWebDriver;

/**
 * A running browser. JUnit closes it after the last test.
 *
 * @param errors those that scripts have thrown
 */
record BrowserSession(RemoteWebDriver driver, Path downloads, List<String> errors) implements AutoCloseable {
    enum Program {
        CHROMIUM(onPath("chromium", "chromium-browser"), onPath("chromedriver")),
        FIREFOX(onPath("firefox-esr", "firefox"), onPath("geckodriver"));

        private final String browser;
        private final String driver;

        Program(String browser, String driver) {
            this.browser = browser;
            this.driver = driver;
        }

        Optional<String> lack() {
            return browser == null || driver == null
                    ? Optional.of(this + " or its driver is not on the PATH")
                    : Optional.empty();
        }
    }

    /** Chromium takes this name for the loopback address, and treats it as any host without HTTPS. */
    static final String PLAIN_HOST = "school.test";

    /** It warns of a missing binding for this Chromium's protocol, though no test needs one. */
    private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

    static BrowserSession start(Program program) {
        SELENIUM.setLevel(Level.SEVERE);
        Path downloads;
        try {
            downloads = Files.createTempDirectory("downloads");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        RemoteWebDriver driver = program == Program.FIREFOX ? firefox(program) : chromium(program, downloads);
        List<String> errors = new CopyOnWriteArrayList<>();
        new LogInspector(driver).onJavaScriptException(error -> errors.add(error.getText()));
        return new BrowserSession(driver, downloads, errors);
    }

    private static RemoteWebDriver chromium(Program program, Path downloads) {
        ChromeOptions options = new ChromeOptions()
                .setBinary(program.browser)
                .addArguments("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--no-proxy-server")
                .addArguments("--disable-background-networking", "--disable-component-update", "--disable-sync")
                // Or each visit to a page starts a process.
                .addArguments("--renderer-process-limit=1", "--disable-site-isolation-trials")
                // Chromium draws its own interface even without a window, and makes a new frame for each page.
                .addArguments("--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,RenderDocument")
                .addArguments("--host-resolver-rules=MAP " + PLAIN_HOST + " 127.0.0.1")
                .setExperimentalOption("prefs", Map.of("download.default_directory", downloads.toString()))
                .enableBiDi();
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox"); // or it refuses to start
        }
        var service = new ChromeDriverService.Builder().usingDriverExecutable(new File(program.driver));
        return new ChromeDriver(service.build(), options);
    }

    private static RemoteWebDriver firefox(Program program) {
        FirefoxOptions options = new FirefoxOptions()
                .setBinary(program.browser)
                .addArguments("-headless")
                .addPreference("network.proxy.type", 0)
                .enableBiDi();
        var service = new GeckoDriverService.Builder().usingDriverExecutable(new File(program.driver));
        return new FirefoxDriver(service.build(), options);
    }

    private static String onPath(String... names) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(folder -> Stream.of(names).map(name -> new File(folder, name)))
                .filter(File::canExecute)
                .map(File::getPath)
                .findFirst()
                .orElse(null);
    }

    @Override
    public void close() {
        driver.quit();
        FileHandler.delete(downloads.toFile());
    }
}
