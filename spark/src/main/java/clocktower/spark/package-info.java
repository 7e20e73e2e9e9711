/** The {@code count} command on Apache Spark: parts are its tasks, and layers go through its shuffle. Not an API. */
@NullMarked
package clocktower.spark;

import org.jspecify.annotations.NullMarked;
