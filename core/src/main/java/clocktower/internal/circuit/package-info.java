/** An objective written out for the places of a short order, and evaluated on intervals of doubles as they are filled. */
@NullMarked
package clocktower.internal.circuit;

import org.jspecify.annotations.NullMarked;
