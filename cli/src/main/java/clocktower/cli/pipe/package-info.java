/**
 * The Python package's engine: the library's operations as a {@link clocktower.service.Service}, and their carrier over
 * standard input and output. Answers have the fields that the commands print with {@code --json}. The package brings
 * its own copy of the engine, so the protocol may change in any release.
 */
@NullMarked
package clocktower.cli.pipe;

import org.jspecify.annotations.NullMarked;
