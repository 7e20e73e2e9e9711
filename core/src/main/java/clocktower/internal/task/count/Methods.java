package clocktower.internal.task.count;

import clocktower.internal.engine.CountingMethod;
import clocktower.internal.engine.halves.DenseLayers;
import clocktower.internal.engine.halves.MeetInTheMiddle;
import clocktower.internal.engine.halves.SparseLayers;
import clocktower.internal.engine.layered.PathSystems;
import clocktower.internal.engine.layered.Ranks;
import clocktower.internal.engine.masks.ShiftingMasks;
import clocktower.internal.engine.parts.PartsCount;
import java.util.LinkedHashMap;
import java.util.Map;

/** The methods that need a structure. */
public final class Methods {
    private Methods() {}

    /**
     * By the names that users and stored splits know them by, each the label of a {@code Method} constant.
     * Those that are quick to plan come first, since each gets the best cost so far as its ceiling.
     */
    public static Map<String, CountingMethod> all() {
        Map<String, CountingMethod> all = new LinkedHashMap<>();
        all.put("parts", new PartsCount());
        all.put("ranks", Ranks::plan);
        all.put("masks", ShiftingMasks::plan);
        all.put("path-systems", PathSystems::plan);
        all.put("meet-in-the-middle", MeetInTheMiddle::plan);
        all.put("permanent", StructureMethods::permanent);
        all.put("godfrey", StructureMethods::godfrey);
        all.put("minors", StructureMethods::minors);
        all.put("walks", StructureMethods::walks);
        all.put("inclusion-exclusion", StructureMethods::inclusionExclusion);
        all.put("frontier", StructureMethods::frontier);
        all.put("dense-layers", DenseLayers::plan);
        all.put("sparse-layers", SparseLayers::plan);
        return all;
    }
}
