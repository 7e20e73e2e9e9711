/** Counts that join two halves of an order, under rules on places and near neighbours. */
@NullMarked
package clocktower.internal.engine.halves;

import org.jspecify.annotations.NullMarked;
