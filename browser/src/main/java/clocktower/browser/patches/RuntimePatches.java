package clocktower.browser.patches;

import clocktower.browser.Embedded;
import java.io.ByteArrayInputStream;
import java.lang.ref.Reference;
import java.util.Arrays;

/** Patches of references, packages and streams of bytes. */
public final class RuntimePatches {
    private RuntimePatches() {}

    @Patch("java.lang.ref.WeakReference")
    public static boolean refersTo(Reference<?> reference, Object object) {
        return reference.get() == object;
    }

    /** The module has no manifest. Only Clocktower's own packages are asked. */
    @Patch("java.lang.Package")
    public static String getImplementationVersion(Package asked) {
        return Embedded.version();
    }

    /** TeaVM's does not move on. */
    @Patch("java.io.ByteArrayInputStream")
    public static byte[] readNBytes(ByteArrayInputStream stream, int most) {
        byte[] bytes = new byte[Math.min(most, stream.available())];
        return Arrays.copyOf(bytes, Math.max(0, stream.read(bytes, 0, bytes.length)));
    }

    @Patch("java.io.ByteArrayInputStream")
    public static byte[] readAllBytes(ByteArrayInputStream stream) {
        return readNBytes(stream, Integer.MAX_VALUE);
    }
}
