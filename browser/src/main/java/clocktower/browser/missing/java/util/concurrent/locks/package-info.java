/** What Jackson needs of java.util.concurrent.locks, for a module that has one thread. */
@NullMarked
package clocktower.browser.missing.java.util.concurrent.locks;

import org.jspecify.annotations.NullMarked;
