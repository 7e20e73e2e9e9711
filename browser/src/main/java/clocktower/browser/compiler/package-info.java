/** Extensions of TeaVM's compiler. They run in the build, and not in the browser. */
@NullMarked
package clocktower.browser.compiler;

import org.jspecify.annotations.NullMarked;
