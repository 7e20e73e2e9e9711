/** The page's files, and {@link clocktower.web.PageServer}, which serves them and carries the service over HTTP. */
@NullMarked
package clocktower.web;

import org.jspecify.annotations.NullMarked;
