/**
 * Random valid orders: exactly where some way can be afforded, and else from populations or Markov chains that pass a
 * check. The way is chosen by counted work and never by the clock, so a seed repeats.
 */
@NullMarked
package clocktower.internal.task.sample;

import org.jspecify.annotations.NullMarked;
