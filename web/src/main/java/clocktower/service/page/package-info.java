/**
 * What the page asks, answered with the library's public API. No upload and no session is kept: each request brings
 * its rules and files along.
 */
@NullMarked
package clocktower.service.page;

import org.jspecify.annotations.NullMarked;
