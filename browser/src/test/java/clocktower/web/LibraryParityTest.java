package clocktower.web;

import static org.assertj.core.api.Assertions.assertThat;

import clocktower.browser.LibraryProbe;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.teavm.diagnostics.DefaultProblemTextConsumer;
import org.teavm.diagnostics.Problem;
import org.teavm.tooling.TeaVMTargetType;
import org.teavm.tooling.TeaVMTool;

/** TeaVM's class library, with our patches, against the JDK's. */
class LibraryParityTest {
    @RegisterExtension
    final Browser page = new Browser();

    @Test
    void theProbeSeesTheSameInABrowser(@TempDir Path folder) throws Exception {
        TeaVMTool compiler = new TeaVMTool();
        compiler.setMainClass(LibraryProbe.class.getName());
        compiler.setClassPath(Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(File::new)
                .toList());
        compiler.setTargetType(TeaVMTargetType.WEBASSEMBLY_GC);
        compiler.setTargetDirectory(folder.toFile());
        compiler.setTargetFileName("probe.wasm");
        compiler.generate();
        assertThat(compiler.getProblemProvider().getSevereProblems().stream().map(LibraryParityTest::text))
                .isEmpty();
        Files.copy(StaticHost.FOLDER.resolve("engine/runtime.js"), folder.resolve("runtime.js"));
        Files.writeString(folder.resolve("index.html"), "<!doctype html>");

        try (StaticHost host = new StaticHost(folder)) {
            page.open(host.address(), "");
            String seen = (String) page.script("""
                    return import(new URL("runtime.js", location)).then(async ({ load }) =>
                      (await load(await (await fetch("probe.wasm")).arrayBuffer())).exports.run());
                    """);
            assertThat(seen.lines().toList())
                    .isEqualTo(LibraryProbe.run().lines().toList());
        }
    }

    private static String text(Problem problem) {
        var text = new DefaultProblemTextConsumer();
        problem.render(text);
        return text.getText();
    }
}
