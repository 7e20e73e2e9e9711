/** Classes that TeaVM's class library lacks. A class TName here stands in for java.util.Name. */
@NullMarked
package clocktower.browser.missing.java.util;

import org.jspecify.annotations.NullMarked;
