/** What Jackson needs of java.util.concurrent.atomic, for a module that has one thread. */
@NullMarked
package clocktower.browser.missing.java.util.concurrent.atomic;

import org.jspecify.annotations.NullMarked;
