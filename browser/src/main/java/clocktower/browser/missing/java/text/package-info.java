/** Classes that TeaVM's class library lacks. A class TName here stands in for java.text.Name. */
@NullMarked
package clocktower.browser.missing.java.text;

import org.jspecify.annotations.NullMarked;
