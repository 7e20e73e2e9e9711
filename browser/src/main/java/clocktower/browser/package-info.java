/** The page's service as a WebAssembly module, compiled by TeaVM. Nothing here is API. */
@NullMarked
package clocktower.browser;

import org.jspecify.annotations.NullMarked;
