/** Methods that TeaVM's class library lacks, or in which it differs from the JDK. LibraryParityTest compares each with the JDK's. */
@NullMarked
package clocktower.browser.patches;

import org.jspecify.annotations.NullMarked;
