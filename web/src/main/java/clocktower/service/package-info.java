/**
 * One protocol for every front end that is not Java: a request is a JSON object, and its reply a stream of them. A
 * carrier brings requests to a {@link clocktower.service.Service}, over HTTP, a pipe or a Web Worker's messages. Nothing
 * here uses threads, files or reflection, so it also compiles for a browser. It may change in any release.
 */
@NullMarked
package clocktower.service;

import org.jspecify.annotations.NullMarked;
