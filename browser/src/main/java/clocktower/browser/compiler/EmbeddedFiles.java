package clocktower.browser.compiler;

import clocktower.browser.Embedded;
import java.util.Collection;
import org.teavm.extension.spi.resources.ResourcesPolicy;

/** Tells TeaVM which resources to compile into the module. */
public final class EmbeddedFiles implements ResourcesPolicy {
    @Override
    public String[] supplyResources(Collection<? extends String> reachableClasses) {
        return Embedded.resources().toArray(String[]::new);
    }
}
