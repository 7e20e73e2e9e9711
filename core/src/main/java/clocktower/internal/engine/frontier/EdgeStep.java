package clocktower.internal.engine.frontier;

import clocktower.internal.engine.LayerSpec;
import org.apache.commons.numbers.fraction.BigFraction;

/** Decides one edge, for layers that are held elsewhere. A state is 1, since it may not start with 0, and then the spec's. */
final class EdgeStep implements LayerSpec.Step {
    private final SubgraphSpec spec;
    private final long[] next;

    EdgeStep(SubgraphSpec spec) {
        this.spec = spec;
        next = new long[1 + spec.words];
    }

    @Override
    public void expand(int edge, long[] words, int from, LayerSpec.Sink sink) {
        System.arraycopy(words, from, next, 0, next.length);
        if (spec.settle(next, 1, edge)) {
            sink.accept(next, next.length);
        }
        System.arraycopy(words, from, next, 0, next.length);
        if (spec.take(next, 1, edge) && spec.settle(next, 1, edge)) {
            next[spec.words] += spec.countsEdges ? 1 : 0;
            sink.accept(next, next.length);
        }
    }

    @Override
    public BigFraction value(long[] state, long result) {
        return BigFraction.of(spec.countsEdges ? state[spec.words] : 0);
    }
}
