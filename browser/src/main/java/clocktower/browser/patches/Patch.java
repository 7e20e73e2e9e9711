package clocktower.browser.patches;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a public static method that becomes the body of a library's method with the same name and types. The first
 * parameter is the receiver, unless that method is static. The library's method is added if it is not there.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Patch {
    /** The class that is patched, as TeaVM names it after substitution. */
    String value();

    boolean isStatic() default false;

    /** The name of a native method beside the patch, with the same types, that is to call the library's own body. */
    String original() default "";
}
